import { fromMs, type Samples } from '../clock/samples.ts';
import { energyVad } from '../endpointing/energy-vad.ts';
import { RATE_HZ } from '../pcm/frames.ts';
import { rateConverter } from '../pcm/rate-converter.ts';

/** The shortest pause that is told apart from the gap between two words. */
export const SHORTEST_PAUSE = fromMs(100);
/** A VAD and a recogniser may differ by this much on where a word ends. */
const SLACK = fromMs(150);
/** Sound that has gone on this long with no word in it is noise. */
const LONGEST_WORD = fromMs(1500);

/** Finds the pauses in a recogniser's audio. Its time is the audio's, so it stands still when none comes. */
export class Pauses {
  position: Samples = 0;
  readonly #toOurRate = rateConverter(RATE_HZ);
  readonly #pauses: { from: Samples; to?: Samples }[] = [{ from: 0 }];
  readonly #waits = new Set<{ isOver(): boolean; run(): void }>();
  readonly #vad = energyVad.open(
    ({ kind, at }) => {
      if (kind === 'speech_stopped') this.#pauses.push({ from: at });
      else this.#pauses.at(-1)!.to = at;
    },
    { onset: fromMs(30), silence: SHORTEST_PAUSE },
  );

  push(pcm: Int16Array, rateHz: number): void {
    const converted = this.#toOurRate(pcm, rateHz);
    this.position += converted.length;
    this.#vad.push(converted);
    for (const wait of this.#waits) if (wait.isOver() && this.#waits.delete(wait)) wait.run();
  }

  /** Calls `run` once the word that ends at `end` has been followed by a pause of `length`. That may be at once. */
  after(end: Samples, length: Samples, run: () => void): () => void {
    const isOver = () =>
      this.position - end >= length + LONGEST_WORD ||
      this.#pauses.some(
        ({ from, to = this.position }) => from >= end - SLACK && to - Math.max(from, end) >= length,
      );
    const wait = { isOver, run };
    if (isOver()) run();
    else this.#waits.add(wait);
    return () => void this.#waits.delete(wait);
  }
}
