import type { Cancel, Clock } from '../clock/clock.ts';
import { fromMs } from '../clock/samples.ts';

/** Calls `onIdle` once `limitMs` have passed since it was made or last touched. */
export function idleTimer(
  clock: Clock,
  limitMs: number,
  onIdle: () => void,
): { touch(): void; stop: Cancel } {
  let due = clock.now() + fromMs(limitMs);
  const check = () => {
    if (clock.now() >= due) onIdle();
    else cancel = clock.at(due, check);
  };
  let cancel = clock.at(due, check);
  return {
    touch() {
      due = clock.now() + fromMs(limitMs);
    },
    stop: () => cancel(),
  };
}
