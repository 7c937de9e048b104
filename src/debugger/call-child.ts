// The process that holds one call of a session.
import { real } from '../clock/real.ts';
import { killWorker } from '../suite/kill.ts';
import { CLEAN_UP_MS } from '../suite/messages.ts';
import { synthesise } from '../tts-fake/flite.ts';
import { type FromCall, LiveCall, type ToCall } from './live-call.ts';

const realSend = process.send!.bind(process);
// A library that finds this takes it for its own channel.
delete process.send;

// Compiles the voice now, which the first line that is not in the cache would otherwise wait for.
synthesise('Hello, how are you today?', 'rms', 1);

let call: LiveCall | undefined;

function send(message: FromCall): void {
  const sent = () => message.kind === 'over' && killWorker(process.pid);
  if (process.connected) realSend(message, undefined, undefined, sent);
  else sent();
}

process.on('message', (message: ToCall) => {
  if (message.kind === 'open') call = new LiveCall(message.job, send);
  else call?.take(message);
});
process.on('disconnect', () => {
  call?.take({ kind: 'hang_up' });
  real.setTimeout(() => killWorker(process.pid), call ? CLEAN_UP_MS : 0);
});
