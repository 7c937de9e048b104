// A child process that runs one case at a time for the pool. Its one argument is its parent's process id.
import { killSelf, takeParentChannel } from '../processes/self.ts';
import { runCase } from '../call/run-case.ts';
import { nextTurn, real } from '../clock/real.ts';
import type { HostedCall } from '../contracts/agent.ts';
import { CLEAN_UP_MS, type FromWorker, type Job, type ToWorker } from './messages.ts';
import { stopWatching, watch } from './watchdog.ts';

const MAX_UNSENT_LOGS = 500;

/** What Node calls the handles through which one call could reach into the next. */
const LEAKS = /^(Immediate|TCP|UDP|Process|FSEvent)/;

const send = takeParentChannel<FromWorker>();
const interrupted = new AbortController();
let running: Promise<void> = Promise.resolve();
let inCall = false;
let spent = false;
let unsentLogs = 0;

async function run({ testCase, options, watchdogMs }: Job): Promise<void> {
  let isModule = false;
  const onCall = (call: HostedCall) => {
    isModule = call.plan.agent.kind === 'file';
    if (!isModule) return;
    watch(call, watchdogMs);
    call.trace.onEntry((entry) => {
      if (entry.kind === 'note' && entry.note.note === 'line') send({ kind: 'turn', turn: entry.note.turn });
    });
    inCall = true;
    call.signal.addEventListener('abort', () => (inCall = false));
  };
  send({ kind: 'started' });
  const outcome = await runCase(testCase, {
    ...options,
    signal: interrupted.signal,
    onCall,
    onLog(line) {
      if (unsentLogs >= MAX_UNSENT_LOGS) return;
      unsentLogs++;
      send({ kind: 'log', line }, () => unsentLogs--);
    },
  });
  if (!isModule) return send({ kind: 'done', outcome, spent });
  // Twice: sockets take a turn to close.
  await nextTurn().then(nextTurn);
  stopWatching();
  const { clock, error } = outcome.result;
  // On the wall clock an agent's timers are real, and cannot be taken back. One that was loaded is among the inputs.
  spent ||= (clock === 'wall' && outcome.result.inputs.length > 0) || error?.class === 'agent';
  spent ||= process.getActiveResourcesInfo().some((name) => LEAKS.test(name));
  send({ kind: 'done', outcome, spent });
}

function leave(): void {
  interrupted.abort();
  real.setTimeout(killSelf, CLEAN_UP_MS);
  void running.finally(killSelf);
}

function onStrayError(): void {
  // During a call, the call is told. Afterwards, no case is to blame.
  if (!inCall) spent = true;
}

process.on('message', (message: ToWorker) => {
  if (message.kind === 'abort') interrupted.abort();
  else running = run(message);
});
process.on('disconnect', leave).on('SIGINT', leave).on('SIGTERM', leave);
process.on('uncaughtException', onStrayError).on('unhandledRejection', onStrayError);
if (!process.connected) leave();
