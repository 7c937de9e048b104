import type { Streams } from '../clock/random.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import type { Utterance } from '../contracts/speech.ts';
import type { SttSettings } from '../scenario/schema/stt.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import { pausesAfter } from '../scenario/speech.ts';
import { addErrors, type SoundAlike } from './error-rate.ts';
import { vendorLatency } from './latency.ts';
import { Mishearing } from './mishear.ts';

/** Shorter gaps than this lie between the words of fluent speech. */
const MIN_GAP = fromMs(60);

/** What the recogniser will do with one line. All its streams share it. */
export class PrimedLine {
  readonly turn: number;
  readonly utterance: Utterance;
  readonly mishearing: Mishearing;
  /** What a realtime model reports, where that is not what it understood. */
  readonly transcription: Mishearing | undefined;
  readonly faults: Required<Pick<SttSettings, 'late' | 'finals' | 'interims' | 'stall' | 'disconnect'>> &
    Pick<SttSettings, 'eager'>;
  /** The words before this one were delivered or lost, so a new stream does not expect them. */
  settled = 0;
  /** Whether each word that has a verdict was heard by any stream. */
  readonly judged = new Map<number, boolean>();
  /** When the last of its audio was due or arrived. */
  lastActive: Samples = 0;
  readonly #latency: Samples;
  readonly #pauses: readonly number[];
  readonly #endOfTurn: readonly number[];

  constructor(
    turn: number,
    line: Turn,
    utterance: Utterance,
    { settings, random, soundAlike }: { settings: SttSettings; random: Streams; soundAlike: SoundAlike },
  ) {
    this.turn = turn;
    this.utterance = utterance;
    const own = line.stt ?? {};
    this.faults = {
      late: own.late ?? settings.late ?? 0,
      finals: own.finals ?? settings.finals ?? 'normal',
      interims: own.interims ?? settings.interims ?? 'normal',
      eager: own.eager ?? settings.eager,
      stall: own.stall ?? settings.stall ?? 0,
      disconnect: own.disconnect ?? settings.disconnect ?? false,
    };
    const latency = own.latency ?? settings.latency;
    this.#latency =
      typeof latency === 'number' ? latency : vendorLatency(latency, random(`stt.latency/${turn}`)());
    this.#pauses = pausesAfter(line.say ?? line.text ?? '').filter((index) => index < this.length - 1);
    this.#endOfTurn = line.end_of_turn ?? [];

    const words = utterance.words.map((word) => word.text);
    if (line.transcript !== undefined) {
      this.transcription = new Mishearing(words);
      if (typeof line.transcript === 'string') this.transcription.replaceAll(line.transcript);
      else for (const rule of line.transcript) this.transcription.apply(rule);
    }
    this.mishearing = new Mishearing(words);
    if (typeof line.mishear === 'string') {
      this.mishearing.replaceAll(line.mishear);
      return;
    }
    for (const rule of [...(line.mishear ?? []), ...settings.mishear]) this.mishearing.apply(rule);
    if (settings.error_rate > 0) {
      addErrors(this.mishearing, words, settings.error_rate, random(`stt.error_rate/${turn}`), soundAlike);
    }
  }

  get length(): number {
    return this.utterance.words.length;
  }

  /** The names of the faults that were asked for. */
  get faultNames(): string[] {
    const { late, finals, interims, stall, disconnect } = this.faults;
    return [
      late > 0 && 'late',
      finals !== 'normal' && finals,
      interims === 'revised' && interims,
      stall > 0 && 'stall',
      disconnect && 'disconnect',
    ].filter((name) => name !== false);
  }

  /** Whether a final ends with this word. */
  endsStretch(index: number): boolean {
    const { words } = this.utterance;
    const next = words[index + 1];
    if (!next || next.start - words[index]!.end >= Math.max(this.#latency, MIN_GAP)) return true;
    const { late, finals } = this.faults;
    if (late > 0 && index + 1 === this.#tailStart) return true;
    return (finals === 'split' || finals === 'cumulative') && index + 1 === Math.ceil(this.length / 2);
  }

  /** From the arrival of this word's end to a final that ends with it. */
  latencyAfter(index: number): Samples {
    return this.#latency + this.faults.stall + (index >= this.#tailStart ? this.faults.late : 0);
  }

  /** How long after this word's end the next may take to be heard before the stretch is taken to be over. */
  patienceAfter(index: number): Samples {
    const { words } = this.utterance;
    return words[index + 1]!.end - words[index]!.end + Math.max(this.#latency, 2 * MIN_GAP);
  }

  /** The probability stated for the pause, or the end, that this word leads up to. */
  endOfTurnAt(index: number): number {
    const stated = this.#endOfTurn;
    const pause = this.#pauses.findIndex((after) => after >= index);
    if (stated.length === 1) return pause < 0 ? stated[0]! : 1;
    return stated[pause < 0 ? this.#pauses.length : pause] ?? 1;
  }

  /** The words that `late` holds back are the last third, and at least one. */
  get #tailStart(): number {
    return this.length - Math.max(1, Math.floor(this.length / 3));
  }
}
