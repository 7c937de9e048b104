import type { Samples } from '../clock/samples.ts';
import { FRAME_SAMPLES } from '../pcm/frames.ts';

/** 20 s of 20 ms frames: far longer than the listener takes over any verdict. */
const KEPT_PUSHES = 1024;

/** When each part of a stream's audio arrived, by the call's clock. */
export class Arrivals {
  /** How much audio there has been. */
  length: Samples = 0;
  readonly #ends = new Float64Array(KEPT_PUSHES);
  readonly #times = new Float64Array(KEPT_PUSHES);
  #count = 0;

  add(samples: Samples, now: Samples): void {
    this.length += samples;
    this.#ends[this.#count % KEPT_PUSHES] = this.length;
    this.#times[this.#count++ % KEPT_PUSHES] = now;
  }

  /** A frame is taken to have arrived over the 20 ms before it was pushed, and anything longer all at once. */
  timeOf(position: Samples): Samples {
    const oldest = Math.max(0, this.#count - KEPT_PUSHES);
    let push = Math.max(0, this.#count - 1);
    while (push > oldest && this.#ends[(push - 1) % KEPT_PUSHES]! >= position) push--;
    const after = this.#ends[push % KEPT_PUSHES]! - position;
    return this.#times[push % KEPT_PUSHES]! - Math.min(FRAME_SAMPLES, Math.max(0, after));
  }
}
