import type { Samples } from '../clock/samples.ts';
import { FRAME_SAMPLES, Framer, RATE_HZ } from '../pcm/frames.ts';
import { Resampler } from '../pcm/resample.ts';
import type { Arrival } from './path.ts';

/** After this much silence from the sender, the rest of it may be skipped. */
const PAUSE_FRAMES = 30;
const SILENCE = new Int16Array(FRAME_SAMPLES);

/** Plays what arrives at the rate on its label. Late audio leaves a gap, and is caught up in the next pause. */
export class Earpiece {
  readonly #framer = new Framer();
  readonly #waiting: Int16Array[] = [];
  readonly #packetFrames: number;
  #resampler: Resampler | undefined;
  #quietFrames = 0;
  /** How many frames are waiting, up to the last that holds sound. */
  #untilQuiet = 0;

  constructor(packetSize: Samples = FRAME_SAMPLES) {
    this.#packetFrames = Math.ceil(packetSize / FRAME_SAMPLES);
  }

  get holdsSound(): boolean {
    return this.#untilQuiet > 0;
  }

  /** The next 20 ms. */
  play(arrivals: readonly Arrival[]): Int16Array {
    for (const { pcm, rateHz, quiet } of arrivals) {
      this.#resampler ??= new Resampler(rateHz, RATE_HZ);
      for (const frame of this.#framer.push(this.#resampler.push(pcm))) {
        this.#quietFrames = quiet ? this.#quietFrames + 1 : 0;
        const behind = this.#waiting.length >= this.#packetFrames;
        if (!behind || this.#quietFrames <= PAUSE_FRAMES) this.#waiting.push(frame);
        if (!quiet) this.#untilQuiet = this.#waiting.length;
      }
    }
    this.#untilQuiet = Math.max(0, this.#untilQuiet - 1);
    return this.#waiting.shift() ?? SILENCE;
  }
}
