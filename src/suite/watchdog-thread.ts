// Runs beside a worker's main thread, which can say nothing once an agent has blocked it.
import { writeSync } from 'node:fs';
import type { Debugger } from 'node:inspector';
import { setTimeout } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { killSelf } from '../processes/self.ts';
import { CLEAN_UP_MS, LAST_WORDS_FD } from './messages.ts';

const POLL_MS = 100;
const PAUSE_WAIT_MS = 2000;
const ORPHAN_LIMIT_MS = 1000;
const MAX_FRAMES = 10;

const pulse = workerData as Int32Array;
// From the parent itself, which may be gone before this thread is up.
const parentPid = Number(process.argv[2]);

function isAgents(url: string): boolean {
  return !url.startsWith('node:') && !url.startsWith(new URL('..', import.meta.url).href);
}

/** Empty when the thread is inside a native call, such as `execSync`. */
async function mainThreadStack(): Promise<string> {
  const { Session } = await import('node:inspector');
  const session = new Session();
  const urls = new Map<string, string>();
  session.connectToMainThread();
  session.on('Debugger.scriptParsed', ({ params }) => urls.set(params.scriptId, params.url));
  const paused = new Promise<Debugger.CallFrame[]>((resolve) => {
    session.once('Debugger.paused', ({ params }) => resolve(params.callFrames));
  });
  session.post('Debugger.enable');
  session.post('Debugger.pause');
  const frames = await Promise.race([paused, setTimeout(PAUSE_WAIT_MS, [])]);
  return frames
    .filter(({ location }) => isAgents(urls.get(location.scriptId) ?? ''))
    .slice(0, MAX_FRAMES)
    .map(({ functionName, location: { scriptId, lineNumber } }) => {
      return `    at ${functionName || '<anonymous>'} (${urls.get(scriptId)}:${lineNumber + 1})`;
    })
    .join('\n');
}

// Polls are counted, not timed, so that a machine which slept is not taken for an agent that hung.
let [beat, blockedMs, orphanedMs] = [0, 0, 0];
for (;;) {
  await setTimeout(POLL_MS);
  const [latest, limitMs] = [Atomics.load(pulse, 0), Atomics.load(pulse, 1)];
  blockedMs = latest === beat ? blockedMs + POLL_MS : 0;
  beat = latest;
  if (process.ppid !== parentPid) orphanedMs += POLL_MS;
  if (orphanedMs > CLEAN_UP_MS || (orphanedMs > 0 && blockedMs > ORPHAN_LIMIT_MS)) killSelf();
  if (limitMs === 0 || blockedMs < limitMs) continue;
  try {
    writeSync(LAST_WORDS_FD, JSON.stringify({ limitMs, stack: await mainThreadStack().catch(() => '') }));
  } finally {
    killSelf();
  }
}
