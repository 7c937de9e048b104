import type { Samples } from './samples.ts';

export type Cancel = () => void;

/** The call's time, in samples at 16 kHz since it began. */
export interface Clock {
  readonly kind: 'virtual' | 'wall';
  now(): Samples;
  /** Ties fire in the order they were made. A time in the past fires as soon as possible. */
  at(time: Samples, callback: () => void): Cancel;
  /** Keeps a virtual clock still during real I/O, then lets `charge` pass. A wall clock only waits. */
  hold<T>(why: string, work: Promise<T>, charge?: Samples): Promise<T>;
}

/** The side of a clock that only the call's loop sees. */
export interface DrivenClock extends Clock {
  /** Fires what is due up to `time`. Returns nothing when there was nothing to wait for. */
  advance(time: Samples): Promise<void> | undefined;
  /** Lets time pass until `work` ends. Resolves to false if it has not ended `within` that long. */
  runUntil(work: Promise<unknown>, within: Samples): Promise<boolean>;
  /** Drops every timer that is left. */
  stop(): void;
}

export function sleep(clock: Clock, duration: Samples): Promise<void> {
  return new Promise((resolve) => clock.at(clock.now() + duration, resolve));
}
