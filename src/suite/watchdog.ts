import { Worker } from 'node:worker_threads';
import { real } from '../clock/real.ts';
import { VirtualClock } from '../clock/virtual.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { CALLER_HOLD } from '../contracts/chat-model.ts';
import { agentError, configError } from '../errors/errors.ts';
import { WHISPER_HOLD } from '../providers/whisper/messages.ts';
import { DEFAULT_WATCHDOG_MS, IMPORT_LIMIT_MS, RAISE_LIMIT } from './limit.ts';

const BEAT_MS = 100;
/** As python/audiosim/_host/watchdog.py and the loader word the wait for a library. */
const IMPORTING = /^(the import (at|of) |an import$)/;
/** As python/audiosim/_host/http.py words it. */
const MCP_SERVER = 'an MCP server';

/** Shared with the thread: a count that rises while the event loop turns, then the limit in force. */
let pulse: Int32Array | undefined;

function startThread(): Int32Array {
  const shared = new Int32Array(new SharedArrayBuffer(8));
  new Worker(new URL('watchdog-thread.js', import.meta.url), {
    workerData: shared,
    argv: process.argv.slice(2),
  }).unref();
  real.setInterval(() => Atomics.add(shared, 0, 1), BEAT_MS).unref();
  return shared;
}

/** Call it once the outcome is ready: until then, what a call left behind can still block the process. */
export function stopWatching(): void {
  if (pulse) Atomics.store(pulse, 1, 0);
}

/** Ends a call whose virtual clock stands still, and a process whose event loop is blocked. */
export function watch(call: HostedCall, limitMs: number): void {
  const shared = (pulse ??= startThread());
  if (limitMs === 0) return;
  // Importing an SDK takes seconds, however short a limit suits the call.
  Atomics.store(shared, 1, Math.max(limitMs, DEFAULT_WATCHDOG_MS));
  call.trace.onEntry((entry) => {
    if (entry.kind === 'note' && entry.note.note === 'call_started') Atomics.store(shared, 1, limitMs);
  });

  const { clock } = call;
  let moved = { to: clock.now(), atMs: real.nowMs() };
  let importedMs = 0;
  const timer = real.setInterval(() => {
    if (clock instanceof VirtualClock && clock.holds.some((why) => IMPORTING.test(why))) {
      importedMs += BEAT_MS;
      if (importedMs < IMPORT_LIMIT_MS) moved.atMs = real.nowMs();
    }
    const inForceMs = Atomics.load(shared, 1);
    // A large model may be slow, but it ends, and it is not the agent.
    const isListening =
      clock instanceof VirtualClock && [WHISPER_HOLD, CALLER_HOLD].some((why) => clock.holds.includes(why));
    const stalled = clock.now() === moved.to && !isListening;
    if (stalled && real.nowMs() - moved.atMs < inForceMs) return;
    moved = { to: clock.now(), atMs: real.nowMs() };
    if (!stalled || !(clock instanceof VirtualClock)) return;
    const pending = [...new Set(clock.holds)].join('; ') || 'timers that fire again and again with no delay';
    const limit = `${inForceMs / 1000} s of real time`;
    call.fail(
      clock.holds.includes(MCP_SERVER)
        ? configError(
            `the agent's MCP server did not answer in ${limit}: see that it is installed, and starts by hand. ${RAISE_LIMIT}`,
          )
        : agentError(
            `the agent hung: the clock stood still for ${limit}. Pending: ${pending}. ` +
              `${RAISE_LIMIT}. If it needs time to pass, run with --clock wall`,
          ),
    );
    clock.stop();
  }, BEAT_MS);
  call.signal.addEventListener('abort', () => real.clearInterval(timer));
}
