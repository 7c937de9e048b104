import type { Cancel, DrivenClock } from './clock.ts';
import { nextTurn, real } from './real.ts';
import { fromMs, type Samples, toMs } from './samples.ts';

/** Real time. Every deadline counts from the start, so lateness never adds up. */
export class WallClock implements DrivenClock {
  readonly kind = 'wall';
  readonly #startMs = real.nowMs();
  readonly #timers = new Set<NodeJS.Timeout>();

  now(): Samples {
    return fromMs(real.nowMs() - this.#startMs);
  }

  at(time: Samples, callback: () => void): Cancel {
    const cancel = () => {
      real.clearTimeout(timer);
      this.#timers.delete(timer);
    };
    const timer = real.setTimeout(() => {
      cancel();
      callback();
    }, this.#msUntil(time));
    this.#timers.add(timer);
    return cancel;
  }

  hold<T>(_why: string, work: Promise<T>): Promise<T> {
    return work;
  }

  advance(time: Samples): Promise<void> {
    const waitMs = this.#msUntil(time);
    // When behind, catch up without a timer's delay, but still let I/O in.
    return waitMs > 0 ? new Promise((resolve) => real.setTimeout(resolve, waitMs)) : nextTurn();
  }

  runUntil(work: Promise<unknown>, within: Samples): Promise<boolean> {
    return new Promise((resolve) => {
      const cancel = this.at(this.now() + within, () => resolve(false));
      const end = () => {
        cancel();
        resolve(true);
      };
      work.then(end, end);
    });
  }

  stop(): void {
    for (const timer of this.#timers) real.clearTimeout(timer);
    this.#timers.clear();
  }

  #msUntil(time: Samples): number {
    return Math.max(0, toMs(time - this.now()));
  }
}
