import type { Cancel, Clock } from '../../clock/clock.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import type { RecogniserEvent, RecogniserStream, Vad } from '../../contracts/parts.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { Resampler } from '../../pcm/resample.ts';
import type { Recorder } from '../../trace/recorder.ts';
import { Arrivals } from '../../stt-fake/arrivals.ts';
import { Outbox } from '../../stt-fake/outbox.ts';
import { WHISPER_HOLD } from './messages.ts';
import { type Segment, Segmenter } from './segmenter.ts';

export interface WhisperContext {
  readonly clock: Clock;
  readonly trace: Recorder;
  readonly language: string;
  readonly vad: Vad;
  /** The gap that ends a segment. */
  readonly silence: Samples;
  /** Never rejects. */
  transcribe(pcm: Int16Array): Promise<string>;
  /** From the end of speech to its final. */
  latency(): Samples;
  onAudio(): void;
  /** The stream has begun or ceased to owe a final. */
  onBusy(change: 1 | -1): void;
}

/** One connection to Whisper. It gives finals only. */
export class WhisperStream implements RecogniserStream {
  readonly #context: WhisperContext;
  readonly #listener: (event: RecogniserEvent) => void;
  readonly #segmenter: Segmenter;
  readonly #outbox: Outbox;
  readonly #arrivals = new Arrivals();
  readonly #whenIdle: (() => void)[] = [];
  #input: { rateHz: number; resampler: Resampler } | undefined;
  #nextAudioDue: Samples = 0;
  #cancelWatch: Cancel | undefined;
  #owed = 0;
  #closed = false;

  constructor(context: WhisperContext, listener: (event: RecogniserEvent) => void) {
    this.#context = context;
    this.#listener = listener;
    this.#segmenter = new Segmenter(context.vad, context.silence, (segment) => this.#recognise(segment));
    this.#outbox = new Outbox(context.clock, () => {});
  }

  push(pcm: Int16Array, rateHz = RATE_HZ): void {
    if (this.#closed || pcm.length === 0) return;
    this.#context.onAudio();
    if (this.#input?.rateHz !== rateHz) {
      if (this.#input) this.#listen(this.#input.resampler.flush());
      this.#input = { rateHz, resampler: new Resampler(rateHz, RATE_HZ) };
    }
    this.#listen(this.#input.resampler.push(pcm));
    this.#watch();
  }

  flush(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    if (this.#input) this.#listen(this.#input.resampler.flush());
    this.#segmenter.flush();
    return this.#owed > 0 ? new Promise((resolve) => this.#whenIdle.push(resolve)) : Promise.resolve();
  }

  close(): void {
    this.#closed = true;
    this.#cancelWatch?.();
    this.#outbox.clear();
    this.#owe(0);
  }

  #listen(pcm: Int16Array): void {
    if (pcm.length === 0) return;
    const now = this.#context.clock.now();
    this.#arrivals.add(pcm.length, now);
    this.#nextAudioDue = now + Math.min(pcm.length, fromMs(500));
    this.#segmenter.push(pcm);
  }

  /** A muted line sends no silence for the VAD to hear. */
  #watch(): void {
    if (this.#cancelWatch || !this.#segmenter.inSpeech) return;
    const due = this.#nextAudioDue;
    this.#cancelWatch = this.#context.clock.at(due + this.#context.silence, () => {
      this.#cancelWatch = undefined;
      if (this.#nextAudioDue === due) this.#segmenter.flush();
      else this.#watch();
    });
  }

  #recognise({ pcm, start, end }: Segment): void {
    const context = this.#context;
    const due = this.#arrivals.timeOf(end) + context.latency();
    this.#owe(this.#owed + 1);
    const work = context.transcribe(pcm).then((text) => {
      if (!this.#closed) this.#outbox.add(due, () => this.#deliver(text, start, end));
    });
    void context.clock.hold(WHISPER_HOLD, work);
  }

  #deliver(text: string, start: Samples, end: Samples): void {
    const { trace, language } = this.#context;
    if (text !== '') {
      trace.emit({ event: 'transcript_final', role: 'user', transcript: text });
      this.#listener({ kind: 'final', text, language, start, end });
    }
    if (!this.#closed) this.#owe(this.#owed - 1);
  }

  #owe(finals: number): void {
    if (finals > 0 !== this.#owed > 0) this.#context.onBusy(finals > 0 ? 1 : -1);
    this.#owed = finals;
    if (finals === 0) for (const resolve of this.#whenIdle.splice(0)) resolve();
  }
}
