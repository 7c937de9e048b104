// The process that holds one call of a session.
import { real } from '../clock/real.ts';
import { killSelf, takeParentChannel } from '../processes/self.ts';
import { CLEAN_UP_MS } from '../suite/messages.ts';
import { synthesise } from '../tts-fake/flite.ts';
import { type FromCall, LiveCall, type ToCall } from './live-call.ts';

const sendToParent = takeParentChannel<FromCall>();

// Compiles the voice now, which the first line that is not in the cache would otherwise wait for.
synthesise('Hello, how are you today?', 'rms', 1);

let call: LiveCall | undefined;

function send(message: FromCall): void {
  sendToParent(message, () => message.kind === 'over' && killSelf());
}

process.on('message', (message: ToCall) => {
  if (message.kind === 'open') call = new LiveCall(message.job, send);
  else call?.take(message);
});
process.on('disconnect', () => {
  call?.take({ kind: 'hang_up' });
  real.setTimeout(killSelf, call ? CLEAN_UP_MS : 0);
});
