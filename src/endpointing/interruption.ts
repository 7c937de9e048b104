import { fromMs, type Samples } from '../clock/samples.ts';
import type { VadStream } from '../contracts/parts.ts';
import type { TurnTaking } from './profiles.ts';

/** A sound that has brought no new word for this long is background, and the agent talks over it. */
const WORDLESS_LIMIT = fromMs(3000);
/** How long a reply that has not begun waits for the words of a sound that has ended. */
const WORDS_WAIT = fromMs(1000);

/** Decides when the caller takes the floor from the agent, and when the agent gets it back. */
export class Interruption {
  readonly #settings: TurnTaking;
  #speaking = false;
  /** When speech last started or brought words. Undefined once it has been answered. */
  #activeAt: Samples | undefined;
  #stoppedAt: Samples | undefined;

  constructor(settings: TurnTaking) {
    this.#settings = settings;
  }

  speechStarted(now: Samples): void {
    this.#speaking = true;
    this.#activeAt = now;
  }

  speechStopped(now: Samples): void {
    this.#speaking = false;
    this.#stoppedAt = this.#activeAt === undefined ? undefined : now;
  }

  wordsHeard(now: Samples): void {
    if (this.#speaking) this.#activeAt = now;
  }

  turnEnded(): void {
    this.#activeAt = this.#stoppedAt = undefined;
  }

  /** Whether this many words over the agent's speech are more than a backchannel. */
  isEnough(words: number): boolean {
    return words >= this.#settings.minWords;
  }

  /** What a reply that is playing does about the speech so far. */
  reaction(now: Samples, vad: Omit<VadStream, 'push'>, words: number): 'pause' | 'stop' | undefined {
    const { minDuration, countsSilence, falseTimeout } = this.#settings;
    if (!this.#speaking || now >= this.#backgroundAt) return undefined;
    const duration = vad.speechDuration + (countsSilence ? vad.silenceDuration : 0);
    if (duration < minDuration || !this.isEnough(words)) return undefined;
    return falseTimeout === undefined ? 'stop' : 'pause';
  }

  /** When a paused reply goes on, unless a final comes first. */
  get resumesAt(): Samples {
    return this.#freeAfter(this.#settings.falseTimeout ?? 0);
  }

  /** When a reply that has not begun may begin. */
  get mayBeginAt(): Samples {
    return this.#freeAfter(WORDS_WAIT);
  }

  get #backgroundAt(): Samples {
    return this.#activeAt === undefined ? 0 : this.#activeAt + WORDLESS_LIMIT;
  }

  #freeAfter(wait: Samples): Samples {
    if (this.#speaking) return this.#backgroundAt;
    return this.#stoppedAt === undefined ? 0 : this.#stoppedAt + wait;
  }
}
