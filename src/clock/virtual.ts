import type { Cancel, DrivenClock } from './clock.ts';
import { sleep } from './clock.ts';
import { nextTurn, real } from './real.ts';
import type { Samples } from './samples.ts';

/** Names the real work that is under way, if there is any. */
type Probe = () => string | undefined;

/** File reads mostly end within a few turns of the event loop. After that, waiting should cost no CPU. */
const EAGER_POLLS = 50;

interface Timer {
  readonly time: Samples;
  readonly callback: () => void;
}

/** Time that moves only when told to, one timer at a time, with promises settled in between. */
export class VirtualClock implements DrivenClock {
  readonly kind = 'virtual';
  #now: Samples = 0;
  /** Latest first, so that the next one is popped. */
  #timers: Timer[] = [];
  readonly #holds = new Map<Promise<unknown>, string>();
  readonly #settlesEveryStep: boolean;
  #waiting: (() => void)[] = [];
  #probe: Probe | undefined;

  /** Foreign code may start promise chains on any frame. The built-in parts do so only from timers. */
  constructor(options: { settlesEveryStep: boolean } = { settlesEveryStep: true }) {
    this.#settlesEveryStep = options.settlesEveryStep;
  }

  /** Why the clock stands still, for a watchdog to report. */
  get holds(): readonly string[] {
    const probed = this.#probe?.();
    return [...this.#holds.values(), ...(probed === undefined ? [] : [probed])];
  }

  /** Holds the clock for work that has no promise to wait on, whenever the probe sees some. */
  holdWhile(probe: Probe | undefined): void {
    this.#probe = probe;
  }

  now(): Samples {
    return this.#now;
  }

  at(time: Samples, callback: () => void): Cancel {
    const timer = { time: Math.max(Math.round(time), this.#now), callback };
    const later = this.#timers.findLastIndex((other) => other.time > timer.time);
    this.#timers.splice(later + 1, 0, timer);
    return () => {
      const index = this.#timers.lastIndexOf(timer);
      if (index >= 0) this.#timers.splice(index, 1);
    };
  }

  hold<T>(why: string, work: Promise<T>, charge: Samples = 0): Promise<T> {
    const held: Promise<T> = work.finally(() => {
      this.#holds.delete(held);
      this.#wake();
    });
    this.#holds.set(held, why);
    if (charge === 0) return held;
    // The timer is made now, so that its place among ties does not depend on which I/O ends first.
    const charged = sleep(this, charge);
    return held.finally(() => charged);
  }

  advance(time: Samples): Promise<void> | undefined {
    if (this.#settlesEveryStep || this.#holds.size > 0 || this.#isDue(time)) return this.#fireUpTo(time);
    this.#now = Math.max(this.#now, time);
    return undefined;
  }

  async runUntil(work: Promise<unknown>, within: Samples): Promise<boolean> {
    const deadline = this.#now + within;
    const outcome = { ended: false };
    const end = () => (outcome.ended = true);
    work.then(end, end);
    await this.#settle();
    while (!outcome.ended && this.#isDue(deadline)) await this.#fireNext();
    if (!outcome.ended) this.#now = deadline;
    return outcome.ended;
  }

  stop(): void {
    this.#timers = [];
    this.#holds.clear();
    this.#probe = undefined;
    this.#wake();
  }

  #isDue(time: Samples): boolean {
    return (this.#timers.at(-1)?.time ?? Infinity) <= time;
  }

  async #fireUpTo(time: Samples): Promise<void> {
    await this.#settle();
    while (this.#isDue(time)) await this.#fireNext();
    this.#now = Math.max(this.#now, time);
  }

  #fireNext(): Promise<void> {
    const timer = this.#timers.pop()!;
    this.#now = timer.time;
    timer.callback();
    return this.#settle();
  }

  async #settle(): Promise<void> {
    await nextTurn();
    for (let polls = 0; this.#holds.size > 0 || this.#probe?.() !== undefined; polls++) {
      if (this.#holds.size > 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
      else if (polls > EAGER_POLLS) await new Promise((resolve) => real.setTimeout(resolve, 1));
      await nextTurn();
    }
  }

  #wake(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
