import type { Clock } from '../../clock/clock.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import { concat, FRAME_SAMPLES } from '../../pcm/frames.ts';
import { rmsDbfs } from '../../pcm/levels.ts';

/** How far ahead of WebRTC's own pace the audio is kept, so that a late timer leaves no hole in a word. */
export const CUSHION = fromMs(40);

const SILENT_DBFS = -70;
/** On a noisy line, a lull is audio this close to the quietest of the last few seconds. */
const LULL_DB = 6;
const FLOOR_FRAMES = 250;
/** Longer than the closure of a plosive. */
const MIN_LULL = fromMs(120);

/**
 * Feeds a source that plays 10 ms at a time on a native thread, and fills in silence when it runs dry.
 * What comes late after such a gap would delay the rest of the call, so a lull is cut short to make up.
 */
export class Microphone {
  /** The longest that the source has run dry in the middle of a sound. */
  longestHole: Samples = 0;
  readonly #clock: Pick<Clock, 'now'>;
  readonly #capture: (pcm: Int16Array) => Promise<void>;
  readonly #cushion: Samples;
  readonly #levelsDbfs: number[] = [];
  readonly #waiting: Int16Array[] = [];
  #capturing = false;
  #playsUntil: Samples = -Infinity;
  #lull: Samples = MIN_LULL;

  /** `capture` takes one piece at a time, and never rejects. */
  constructor(clock: Pick<Clock, 'now'>, capture: (pcm: Int16Array) => Promise<void>, cushion = CUSHION) {
    this.#clock = clock;
    this.#capture = capture;
    this.#cushion = cushion;
  }

  /** Takes a frame at 16 kHz. */
  send(pcm: Int16Array): void {
    const now = this.#clock.now();
    const wasLull = this.#lull >= MIN_LULL;
    this.#lull = this.#isAtFloor(pcm) ? this.#lull + pcm.length : 0;
    if (this.#playsUntil < now) {
      if (!wasLull && this.#lull === 0) this.longestHole = Math.max(this.longestHole, now - this.#playsUntil);
      this.#playsUntil = now;
      // Inside a word the frames that are overdue follow at once, and are cushion enough.
      if (wasLull) this.#queue(new Int16Array(this.#cushion));
    }
    if (this.#lull < MIN_LULL || this.#playsUntil - now < this.#cushion + FRAME_SAMPLES)
      this.#queue(pcm.slice());
  }

  #isAtFloor(pcm: Int16Array): boolean {
    const level = rmsDbfs(pcm);
    if (this.#levelsDbfs.push(level) > FLOOR_FRAMES) this.#levelsDbfs.shift();
    return level <= Math.max(SILENT_DBFS, Math.min(...this.#levelsDbfs) + LULL_DB);
  }

  #queue(pcm: Int16Array): void {
    this.#playsUntil += pcm.length;
    this.#waiting.push(pcm);
    if (!this.#capturing) void this.#drain();
  }

  async #drain(): Promise<void> {
    this.#capturing = true;
    while (this.#waiting.length > 0) await this.#capture(concat(this.#waiting.splice(0)));
    this.#capturing = false;
  }
}
