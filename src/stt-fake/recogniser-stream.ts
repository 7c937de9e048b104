import type { Cancel } from '../clock/clock.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import type { RecogniserEvent, RecogniserStream } from '../contracts/parts.ts';
import { RATE_HZ } from '../pcm/frames.ts';
import { Resampler } from '../pcm/resample.ts';
import { Arrivals } from './arrivals.ts';
import { Listener, type WordVerdict } from '../listening/listener.ts';
import type { PrimedLine } from './primed-line.ts';
import { Transcriber, type TranscriberContext } from './transcriber.ts';

/** Frames have stopped when the next is this overdue. */
const STOPPED_AFTER = fromMs(100);

export interface StreamContext extends TranscriberContext {
  /** Called before each push is listened to. */
  onAudio(stream: OpenStream): void;
  onVerdict(line: PrimedLine, verdict: WordVerdict): void;
  /** The stream may have become busy, idle or closed. */
  onChange(stream: OpenStream): void;
}

/** One connection to the recogniser. It knows only the audio that it was given itself. */
export class OpenStream implements RecogniserStream {
  closed = false;
  readonly #context: StreamContext;
  readonly #onEvent: (event: RecogniserEvent) => void;
  readonly #listener = new Listener();
  readonly #arrivals = new Arrivals();
  readonly #transcriber: Transcriber;
  /** By turn. `from` is the first word that no earlier stream has delivered. */
  readonly #expected = new Map<number, { line: PrimedLine; from: number }>();
  #input: { rateHz: number; resampler: Resampler } | undefined;
  #nextAudioDue: Samples = 0;
  #cancelWatch: Cancel | undefined;
  #whenIdle: (() => void)[] = [];

  constructor(context: StreamContext, onEvent: (event: RecogniserEvent) => void) {
    this.#context = context;
    this.#onEvent = onEvent;
    this.#transcriber = new Transcriber(context, onEvent, () => {
      context.onChange(this);
      if (!this.busy) for (const resolve of this.#whenIdle.splice(0)) resolve();
    });
  }

  get busy(): boolean {
    return this.#transcriber.busy;
  }

  push(pcm: Int16Array, rateHz = RATE_HZ): void {
    if (this.closed || pcm.length === 0) return;
    this.#context.onAudio(this);
    if (this.#input?.rateHz !== rateHz) {
      this.#drainResampler();
      this.#input = { rateHz, resampler: new Resampler(rateHz, RATE_HZ) };
    }
    this.#listen(this.#input.resampler.push(pcm));
    this.#watch();
  }

  flush(): Promise<void> {
    this.#drainResampler();
    this.#take(this.#listener.flush());
    this.#transcriber.endStretch();
    return this.busy ? new Promise((resolve) => this.#whenIdle.push(resolve)) : Promise.resolve();
  }

  close(): void {
    this.closed = true;
    this.#expected.clear();
    this.#cancelWatch?.();
    this.#transcriber.clear();
  }

  expect(line: PrimedLine): void {
    if (this.closed || line.settled >= line.length) return;
    this.#expected.set(line.turn, { line, from: line.settled });
    this.#listener.expect(line.turn, line.utterance);
  }

  forget(line: PrimedLine): void {
    if (this.#expected.has(line.turn)) this.#take(this.#listener.forget(line.turn));
    this.#expected.delete(line.turn);
  }

  phantom(text: string): void {
    this.#transcriber.phantom(text, this.#arrivals.length);
  }

  disconnect(): void {
    this.close();
    this.#context.trace.emit({ event: 'error', source: 'stt', message: 'the recogniser disconnected' });
    this.#onEvent({ kind: 'disconnected' });
  }

  #drainResampler(): void {
    if (this.#input) this.#listen(this.#input.resampler.flush());
  }

  #listen(pcm: Int16Array): void {
    if (this.closed || pcm.length === 0) return;
    const now = this.#context.clock.now();
    this.#arrivals.add(pcm.length, now);
    this.#nextAudioDue = now + Math.min(pcm.length, fromMs(500));
    this.#take(this.#listener.push(pcm));
  }

  #take(verdicts: readonly WordVerdict[]): void {
    for (const verdict of verdicts) {
      const expected = this.#expected.get(verdict.id);
      if (!expected || verdict.index < expected.from) continue;
      const { line } = expected;
      if (verdict.index === line.length - 1) this.#expected.delete(verdict.id);
      this.#context.onVerdict(line, verdict);
      this.#transcriber.take(line, verdict, this.#arrivals.timeOf(verdict.end));
    }
  }

  /** The listener needs a little audio past a word's end, which a muted line never sends. */
  #watch(): void {
    if (this.#cancelWatch || this.#expected.size === 0) return;
    const due = this.#nextAudioDue;
    this.#cancelWatch = this.#context.clock.at(due + STOPPED_AFTER, () => {
      this.#cancelWatch = undefined;
      if (this.#nextAudioDue === due) this.#take(this.#listener.flush());
      else this.#watch();
    });
  }
}
