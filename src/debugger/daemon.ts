// The background process of a session. Its one argument is the socket to listen on.
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { AudiosimError, configError, messageOf } from '../errors/errors.ts';
import type { Request, Response, View } from './protocol.ts';
import { Session } from './session.ts';

/** How long to wait for the request that starts the session. */
const FIRST_REQUEST_MS = 60_000;

let session: Session | undefined;
let underWay = 0;
let idleTimer = setTimeout(leave, FIRST_REQUEST_MS);

const server = createServer((socket) => {
  socket.on('error', () => socket.destroy());
  createInterface({ input: socket })
    .on('error', () => {})
    .once('line', (line) => void serve(line, socket));
});

async function serve(line: string, socket: Socket): Promise<void> {
  clearTimeout(idleTimer);
  underWay++;
  let response: Response;
  try {
    response = { view: await answer(JSON.parse(line) as Request) };
  } catch (error) {
    response = {
      error: { class: error instanceof AudiosimError ? error.class : 'infra', message: messageOf(error) },
    };
  }
  // Closed before the answer leaves, so that a start which follows at once finds the address free.
  if (!session) server.close();
  socket.end(`${JSON.stringify(response)}\n`, () => session ?? process.exit());
  if (--underWay === 0) idleTimer = setTimeout(leave, session?.idleMs ?? 1000);
}

async function answer(request: Request): Promise<View> {
  if (request.command === 'start' && !session) {
    session = new Session(request.options);
    const view = await session.restart().catch(async (error: unknown) => {
      await stop();
      throw error;
    });
    return view.result.error ? { ...view, status: (await stop()).status } : view;
  }
  if (!session || request.command === 'start')
    throw configError('another session is starting or stopping here: try again');
  if (request.command === 'say') return session.say(request);
  if (request.command === 'save') return session.save(request.file);
  if (request.command === 'restart') return session.restart();
  return request.command === 'stop' ? stop() : session.look();
}

async function stop(): Promise<View> {
  try {
    return await session!.stop();
  } finally {
    session = undefined;
  }
}

function leave(): void {
  server.close();
  void Promise.allSettled([session?.stop()]).then(() => process.exit());
}

process.on('SIGTERM', leave).on('SIGINT', leave);
server.listen(process.argv[2], () => process.send?.('listening'));
