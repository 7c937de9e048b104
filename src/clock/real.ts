import { performance } from 'node:perf_hooks';
import timers from 'node:timers';

/** The machine's timers, taken early: the globals are replaced while a module runs, and by test runners. */
export const real = {
  setTimeout: timers.setTimeout,
  clearTimeout: timers.clearTimeout,
  setInterval: timers.setInterval,
  clearInterval: timers.clearInterval,
  setImmediate: timers.setImmediate,
  nowMs: performance.now.bind(performance),
};

/** Resolves once pending promises have settled and I/O has had its turn. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => real.setImmediate(resolve));
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => real.setTimeout(resolve, ms));
}

/** Waits for `work` to end, well or badly, but no longer than this. */
export function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = real.setTimeout(resolve, ms);
    const end = () => {
      real.clearTimeout(timer);
      resolve();
    };
    work.then(end, end);
  });
}
