import { pause, real } from '../clock/real.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { infraError } from '../errors/errors.ts';

// These use the machine's timers, since cleaning up may outlast the call's clock.

const POLL_MS = 10;

/** Whether it came to hold in time. Throws as soon as the call has failed, as on Ctrl-C. */
export async function holdsWithin(call: HostedCall, ms: number, holds: () => boolean): Promise<boolean> {
  const deadlineMs = real.nowMs() + ms;
  for (;;) {
    if (call.failed) throw infraError('the call failed during a wait');
    if (holds()) return true;
    if (real.nowMs() >= deadlineMs) return false;
    await pause(POLL_MS);
  }
}

/** The same for a promise. */
export async function endsWithin(call: HostedCall, ms: number, work: Promise<unknown>): Promise<boolean> {
  let ended = false;
  const end = () => (ended = true);
  work.then(end, end);
  if (!(await holdsWithin(call, ms, () => ended))) return false;
  await work;
  return true;
}
