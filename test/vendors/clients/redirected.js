// Asks for a hard-coded address with each of Node's clients, and prints what came back.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:https';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { WebSocket } from 'ws';

const MODELS = 'https://api.vendor.invalid/v1/models';
const { status } = await fetch(MODELS);

async function overSocket() {
  const socket = new WebSocket('wss://api.vendor.invalid/livekit/v1/tts');
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'session.create', sample_rate: 16_000, encoding: 'pcm_s16le' }));
  const [message] = await once(socket, 'message');
  socket.close();
  return JSON.parse(message).type;
}

if (!isMainThread) parentPort.postMessage(status);
else if (process.send) process.send(status, () => process.exit());
else {
  const self = new URL(import.meta.url);
  const thread = once(new Worker(self), 'message');
  // As a .env file does when it is loaded with override.
  process.env.NODE_OPTIONS = '--no-warnings';
  const child = once(fork(self), 'message');
  const lookup = (_host, _options, done) => done(new Error('not found'));
  const answers = {
    fetch: status,
    https: (await once(get(MODELS), 'response'))[0].resume().statusCode,
    ws: await overSocket(),
    other: (await once(get('https://notvendor.invalid', { lookup }), 'error'))[0].message,
    own: globalThis.ownPreload,
    child: (await child)[0],
    thread: (await thread)[0],
  };
  process.stdout.write(JSON.stringify(answers), () => process.exit());
}
