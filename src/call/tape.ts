import type { Samples } from '../clock/samples.ts';
import type { AudioPacket } from '../contracts/line.ts';
import { concat, FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import { Resampler } from '../pcm/resample.ts';

class Track {
  readonly #chunks: Int16Array[] = [];
  #length: Samples = 0;

  /** Adds audio that ended at `at`. Jitter within a frame leaves no gap. */
  add(pcm: Int16Array, at: Samples): void {
    const gap = at - pcm.length - this.#length;
    for (const chunk of gap >= FRAME_SAMPLES ? [new Int16Array(gap), pcm] : [pcm]) {
      this.#chunks.push(chunk);
      this.#length += chunk.length;
    }
  }

  pcm(): Int16Array {
    return concat(this.#chunks);
  }
}

/** The call as each side got it from the line, on the call's own timeline. */
export class Tape {
  readonly #caller = new Track();
  readonly #agent = new Track();
  #resampler: Resampler | undefined;

  callerSent(packets: readonly AudioPacket[], at: Samples): void {
    if (packets.length === 0) return;
    const chunks = packets.map(({ pcm, rateHz }) =>
      rateHz === RATE_HZ ? pcm.slice() : (this.#resampler ??= new Resampler(rateHz, RATE_HZ)).push(pcm),
    );
    this.#caller.add(concat(chunks), at);
  }

  agentHeard(frame: Int16Array, at: Samples): void {
    this.#agent.add(frame, at);
  }

  /** The caller, then the agent. */
  channels(): [Int16Array, Int16Array] {
    return [this.#caller.pcm(), this.#agent.pcm()];
  }
}
