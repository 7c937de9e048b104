import { fromMs, type Samples } from '../../clock/samples.ts';
import { energyVad } from '../../endpointing/energy-vad.ts';
import { rmsDbfs } from '../../pcm/levels.ts';
import type { Span } from '../../trace/notes.ts';

const SLACK = fromMs(100);
const FADED_DBFS = -40;

/** Where there was any sound at all. It tells a word too brief for the VAD from a phantom transcript. */
export class SoundLog {
  readonly #sounds: { start: Samples; end: Samples }[] = [];
  readonly #vad = energyVad.open(
    ({ kind, at }) => {
      if (kind === 'speech_started') this.#sounds.push({ start: at, end: Infinity });
      else this.#sounds.at(-1)!.end = at;
    },
    { onset: fromMs(15), silence: fromMs(50) },
  );
  #latest: Int16Array = new Int16Array(0);

  push(pcm: Int16Array): void {
    this.#latest = pcm;
    this.#vad.push(pcm);
  }

  hasSoundIn({ start, end }: Span): boolean {
    const last = this.#sounds.findLast((sound) => sound.start <= end + SLACK && sound.end > sound.start);
    return last !== undefined && last.end >= start - SLACK;
  }

  /** The audio so far breaks off in a sound that had not faded. */
  get isInsideSound(): boolean {
    const sounding = this.#vad.speechDuration > 0 && this.#vad.silenceDuration < fromMs(10);
    return sounding && rmsDbfs(this.#latest.subarray(-fromMs(5))) > FADED_DBFS;
  }
}
