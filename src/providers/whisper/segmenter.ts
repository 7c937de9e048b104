import { fromMs, type Samples } from '../../clock/samples.ts';
import type { Vad, VadStream } from '../../contracts/parts.ts';
import { concat, FRAME_SAMPLES } from '../../pcm/frames.ts';
import { rmsDbfs } from '../../pcm/levels.ts';

/** Speech from `start` to `end`, in audio that reaches a little past both. */
export interface Segment {
  readonly pcm: Int16Array;
  readonly start: Samples;
  readonly end: Samples;
}

/** On a noisy line a VAD misses soft beginnings. */
const LEAD = fromMs(400);
/** Anything shorter is a click. */
const MIN_SPEECH = fromMs(60);
/** Whisper's window is 30 s. Longer speech is cut at its quietest frame in the last seconds. */
const MAX_SPEECH = fromMs(28_000);
const CUT_WITHIN = fromMs(5000);
const KEPT_WHEN_IDLE = fromMs(3000);

/** Cuts a stream into stretches of speech. Whisper is never given the silence between, in which it hears "you". */
export class Segmenter {
  readonly #vad: VadStream;
  readonly #onSegment: (segment: Segment) => void;
  readonly #chunks: Int16Array[] = [];
  #keptFrom: Samples = 0;
  #position: Samples = 0;
  /** Audio before this has been handed over. */
  #cut: Samples = 0;
  #speechFrom: Samples | undefined;

  /** `silence` ends a segment. The VAD must report during its push. */
  constructor(vad: Vad, silence: Samples, onSegment: (segment: Segment) => void) {
    this.#onSegment = onSegment;
    this.#vad = vad.open(
      ({ kind, at }) => {
        if (kind === 'speech_stopped') this.#hand(at, this.#position);
        this.#speechFrom = kind === 'speech_started' ? Math.max(at, this.#cut) : undefined;
      },
      { silence },
    );
  }

  get inSpeech(): boolean {
    return this.#speechFrom !== undefined;
  }

  push(pcm: Int16Array): void {
    for (let at = 0; at < pcm.length; at += FRAME_SAMPLES) {
      const frame = pcm.slice(at, at + FRAME_SAMPLES);
      this.#chunks.push(frame);
      this.#position += frame.length;
      this.#vad.push(frame);
      if (this.#position - (this.#speechFrom ?? Infinity) > MAX_SPEECH) this.#cutAtQuietest();
      const keepFrom = (this.#speechFrom ?? this.#position) - KEPT_WHEN_IDLE;
      while (this.#keptFrom + this.#chunks[0]!.length < keepFrom)
        this.#keptFrom += this.#chunks.shift()!.length;
    }
  }

  /** Hands over the speech so far. */
  flush(): void {
    this.#hand(this.#position - this.#vad.silenceDuration, this.#position);
  }

  #cutAtQuietest(): void {
    const from = this.#position - CUT_WITHIN;
    const tail = this.#audio(from, this.#position);
    const levels = Array.from({ length: CUT_WITHIN / FRAME_SAMPLES }, (_, frame) =>
      rmsDbfs(tail.subarray(frame * FRAME_SAMPLES, (frame + 1) * FRAME_SAMPLES)),
    );
    const at = from + (levels.indexOf(Math.min(...levels)) + 0.5) * FRAME_SAMPLES;
    this.#hand(at, at);
  }

  #hand(end: Samples, upTo: Samples): void {
    const start = this.#speechFrom;
    if (start === undefined || end - start < MIN_SPEECH) return;
    const pcm = this.#audio(Math.max(start - LEAD, this.#cut), upTo);
    this.#cut = this.#speechFrom = upTo;
    this.#onSegment({ pcm, start, end });
  }

  #audio(from: Samples, to: Samples): Int16Array {
    return concat(this.#chunks).subarray(Math.max(0, from - this.#keptFrom), to - this.#keptFrom);
  }
}
