import { fromMs, type Samples } from '../clock/samples.ts';
import type { VadEvent } from '../contracts/parts.ts';

/** A longer gap makes a sound start its onset again. */
const ONSET_GAP = fromMs(25);

/** Turns a verdict on each block of audio into starts and stops. Every VAD shares it. */
export class SpeechGate {
  readonly #listener: (event: VadEvent) => void;
  readonly #onset: Samples;
  readonly #silence: Samples;
  #position: Samples = 0;
  #soundStart: Samples | undefined;
  #soundEnd: Samples = 0;
  #speaking = false;

  constructor(listener: (event: VadEvent) => void, options: { onset?: Samples; silence?: Samples } = {}) {
    this.#listener = listener;
    this.#onset = options.onset ?? fromMs(50);
    this.#silence = options.silence ?? fromMs(250);
  }

  get speechDuration(): Samples {
    return this.#speaking ? this.#soundEnd - this.#soundStart! : 0;
  }

  get silenceDuration(): Samples {
    return this.#position - this.#soundEnd;
  }

  /** The current block holds speech from `start` to `end`. */
  sound(start: Samples, end: Samples): void {
    this.#soundStart ??= start;
    this.#soundEnd = end;
  }

  /** What was taken for speech after `end` was noise. */
  retract(end: Samples): void {
    if (this.#soundStart === undefined || end >= this.#soundEnd) return;
    this.#soundEnd = Math.max(end, this.#soundStart);
  }

  /** Everything up to `position` has been judged. */
  advance(position: Samples, mayStart = true): void {
    this.#position = position;
    if (this.#soundStart === undefined) return;
    if (this.#speaking) {
      if (this.silenceDuration < Math.max(this.#silence, 1)) return;
      this.#listener({ kind: 'speech_stopped', at: this.#soundEnd });
      this.#speaking = false;
      this.#soundStart = undefined;
    } else if (mayStart && this.#soundEnd - this.#soundStart >= this.#onset) {
      this.#speaking = true;
      this.#listener({ kind: 'speech_started', at: this.#soundStart });
    } else if (this.silenceDuration > ONSET_GAP) this.#soundStart = undefined;
  }
}
