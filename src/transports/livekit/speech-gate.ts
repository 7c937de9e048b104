import { fromMs, type Samples } from '../../clock/samples.ts';
import { concat } from '../../pcm/frames.ts';

/** About −50 dBFS: a codec's silence is not quite zero. */
const QUIET_PEAK = 100;
const HANGOVER = fromMs(200);
/** Sent ahead of each stretch of speech. It keeps a soft onset, and absorbs frames that come late. */
const LEAD_IN = fromMs(30);

/** A track never stops, but the caller takes queued audio for more to come. This lets only speech through. */
export class SpeechGate {
  #quietFor: Samples = Infinity;
  #leadIn: Int16Array = new Int16Array(LEAD_IN);

  /** The audio to play, if any. `holdsOpen` passes silence too, for a reply that is paused and may go on. */
  push(pcm: Int16Array, holdsOpen: boolean): Int16Array | undefined {
    const wasOpen = this.#quietFor <= HANGOVER;
    const sounds = pcm.some((sample) => sample > QUIET_PEAK || sample < -QUIET_PEAK);
    this.#quietFor = sounds || (holdsOpen && wasOpen) ? 0 : this.#quietFor + pcm.length;
    if (this.#quietFor <= HANGOVER) return wasOpen ? pcm : concat([this.#leadIn, pcm]);
    this.#leadIn = concat([wasOpen ? new Int16Array(LEAD_IN) : this.#leadIn, pcm]).slice(-LEAD_IN);
    return undefined;
  }
}
