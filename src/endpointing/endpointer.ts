import { fromMs, type Samples } from '../clock/samples.ts';
import type { CommitReason } from '../trace/events.ts';
import type { TurnTaking } from './profiles.ts';

/** However short `max_delay` is, a slow recogniser gets this long. */
const LEAST_PATIENCE = fromMs(2000);
const UNLIKELY_UNDER = 0.5;

export interface TurnEnd {
  readonly at: Samples;
  readonly reason: CommitReason;
  /** No final is to be waited for: whatever interim there is has to do. */
  readonly givesUp: boolean;
}

/** Says when the caller's turn ends unless something else happens first. It keeps no timer. */
export class Endpointer {
  readonly #settings: TurnTaking;
  #speaking = false;
  /** When the VAD last heard speech end, and when it said so. */
  #stopped: { end: Samples; at: Samples } | undefined;
  #final: { at: Samples; end: Samples; unlikely: boolean } | undefined;
  #finalIsLatest = false;
  #lastWordsAt: Samples | undefined;

  constructor(settings: TurnTaking) {
    this.#settings = settings;
  }

  speechStarted(now: Samples): void {
    this.#speaking = true;
    this.#finalIsLatest = false;
    if (this.#lastWordsAt !== undefined) this.#lastWordsAt = now;
  }

  speechStopped(now: Samples, end: Samples): void {
    this.#speaking = false;
    this.#stopped = { end, at: now };
  }

  interim(now: Samples): void {
    this.#lastWordsAt = now;
    this.#finalIsLatest = false;
  }

  /** `end` is when its last word ended, and `endOfTurn` the turn detector's probability. */
  final(now: Samples, end: Samples, endOfTurn = 1): void {
    this.#final = { at: now, end, unlikely: endOfTurn < UNLIKELY_UNDER };
    this.#lastWordsAt = now;
    this.#finalIsLatest = true;
    // These words came after whatever the VAD last heard.
    if (this.#stopped && end > this.#stopped.at + this.#settings.vadOnset) this.#stopped = undefined;
  }

  get due(): TurnEnd | undefined {
    const patience = Math.max(this.#settings.maxDelay, LEAST_PATIENCE);
    if (this.#final && !this.#speaking) return this.#afterFinal(this.#final);
    // Either no final came, or music holds the VAD open and the words have ceased.
    const since = this.#speaking || !this.#stopped ? this.#lastWordsAt : this.#stopped.end;
    return since === undefined ? undefined : { at: since + patience, reason: 'max_delay', givesUp: true };
  }

  /** The turn is over. `wordsRemain` says that an interim of it still awaits its final. */
  ended(now: Samples, wordsRemain: boolean): void {
    this.#stopped = this.#final = undefined;
    this.#lastWordsAt = wordsRemain ? now : undefined;
  }

  #afterFinal(final: { at: Samples; end: Samples; unlikely: boolean }): TurnEnd {
    const { minDelay, maxDelay, finalWait, vadSilence, unheardFrom } = this.#settings;
    const end = this.#stopped?.end ?? (unheardFrom === 'words' ? final.end : final.at - vadSilence);
    const delay = Math.max(final.unlikely ? maxDelay : minDelay, this.#finalIsLatest ? 0 : finalWait);
    const earliest = Math.max(end + delay, this.#stopped?.at ?? 0);
    if (final.at > earliest) return { at: final.at, reason: 'late_transcript', givesUp: false };
    return { at: earliest, reason: final.unlikely ? 'max_delay' : 'silence', givesUp: false };
  }
}
