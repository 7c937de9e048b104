import { Alarm } from '../clock/alarm.ts';
import type { Clock } from '../clock/clock.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import { RATE_HZ } from '../pcm/frames.ts';
import { Inbox } from './line-pair.ts';

/** About −50 dBFS. */
const QUIET_PEAK = 100;
/** The quiet end of a word is passed on as it is. */
const HANGOVER = fromMs(100);
/** The longest that the caller's playout may lag behind this estimate of it. */
const SLACK = fromMs(100);

/**
 * What an agent sends down a socket, on its way to the caller. The caller takes queued audio for more to
 * come, so silence is held back, and made up for only when sound follows it.
 */
export class Downlink {
  readonly #inbox = new Inbox();
  readonly #clock: Clock;
  /** Each with the time at which the silence before it, which the caller is not sent, would be over. */
  readonly #marks = new Map<number, { onReached: () => void; due: Samples; isPlayed?: true }>();
  readonly #alarm: Alarm;
  #markCount = 0;
  /** When all that was sent would have been played, and when what was passed on will have been. */
  #sentUntil: Samples = -Infinity;
  #passedUntil: Samples = -Infinity;
  #quietFor: Samples = Infinity;
  #pausedAt: Samples | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#alarm = new Alarm(clock, () => this.#returnMarks());
  }

  readonly onPacket = this.#inbox.onPacket;

  get isPlaying(): boolean {
    return this.#now() < this.#passedUntil + SLACK;
  }

  audio(pcm: Int16Array, rateHz: number): void {
    const now = this.#now();
    const length = (pcm.length * RATE_HZ) / rateHz;
    const start = Math.max(this.#sentUntil, now);
    const sounds = pcm.some((sample) => sample > QUIET_PEAK || sample < -QUIET_PEAK);
    const passes = sounds || this.#quietFor < HANGOVER;
    this.#quietFor = sounds ? 0 : this.#quietFor + length;
    this.#sentUntil = start + length;
    if (!passes) return;
    const heldCount = Math.round(((start - Math.max(this.#passedUntil, now)) * rateHz) / RATE_HZ);
    if (heldCount > 0) this.#inbox.deliver({ kind: 'audio', pcm: new Int16Array(heldCount), rateHz });
    this.#inbox.deliver({ kind: 'audio', pcm, rateHz });
    this.#passedUntil = this.#sentUntil;
  }

  /** Calls back once all that came before has been played or cleared. */
  mark(onReached: () => void): void {
    const due = this.#sentUntil > this.#passedUntil ? this.#sentUntil : -Infinity;
    this.#marks.set(++this.#markCount, { onReached, due });
    this.#inbox.deliver({ kind: 'mark', id: this.#markCount });
  }

  played(id: number): void {
    const mark = this.#marks.get(id);
    if (mark) mark.isPlayed = true;
    this.#returnMarks();
  }

  clear(): void {
    this.#sentUntil = this.#passedUntil = -Infinity;
    this.#pausedAt = undefined;
    for (const mark of this.#marks.values()) mark.due = -Infinity;
    this.#inbox.deliver({ kind: 'clear' });
    this.#returnMarks();
  }

  pause(): void {
    if (!this.isPlaying || this.#pausedAt !== undefined) return;
    this.#pausedAt = this.#clock.now();
    this.#inbox.deliver({ kind: 'pause' });
  }

  resume(): void {
    if (this.#pausedAt === undefined) return;
    const waited = this.#clock.now() - this.#pausedAt;
    this.#sentUntil += waited;
    this.#passedUntil += waited;
    for (const mark of this.#marks.values()) mark.due += waited;
    this.#pausedAt = undefined;
    this.#inbox.deliver({ kind: 'resume' });
    this.#returnMarks();
  }

  /** The caller hears out what was sent. */
  hangUp(): void {
    this.resume();
    this.mark(() => this.#inbox.deliver({ kind: 'hangup' }));
  }

  /** The caller hears no more of it. */
  cutOff(how: 'hangup' | 'transfer'): void {
    this.#inbox.deliver({ kind: how });
  }

  #returnMarks(): void {
    for (const [id, { onReached, due, isPlayed }] of this.#marks) {
      if (!isPlayed) continue;
      if (due > this.#now())
        return this.#alarm.set(this.#pausedAt === undefined ? Math.ceil(due) : undefined);
      this.#marks.delete(id);
      onReached();
    }
    this.#alarm.set(undefined);
  }

  #now(): Samples {
    return this.#pausedAt ?? this.#clock.now();
  }
}
