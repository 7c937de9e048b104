import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { AudiosimError, configError, infraError } from '../errors/errors.ts';
import { Child } from '../processes/child.ts';
import { sessionSocket } from './address.ts';
import type { Request, Response, SessionOptions, View } from './protocol.ts';

/** `stale`: the session died and left its socket, which is now cleared. */
export type Absence = 'none' | 'stale';

export async function ask(cwd: string, request: Request): Promise<View | Absence> {
  const socket = await reach(sessionSocket(cwd));
  if (typeof socket === 'string') return socket;
  socket.write(`${JSON.stringify(request)}\n`);
  const reply = await text(socket).catch(() => '');
  if (!reply.endsWith('\n'))
    throw infraError('the session ended before it answered: run audiosim debug start');
  const response = JSON.parse(reply) as Response;
  if ('error' in response) throw new AudiosimError(response.error.class, response.error.message);
  return response.view;
}

export async function startSession(options: SessionOptions): Promise<{ view: View; clearedStale: boolean }> {
  const path = sessionSocket(options.cwd);
  const earlier = await reach(path);
  if (typeof earlier !== 'string') {
    earlier.destroy();
    throw configError('this project has a session already: use audiosim debug restart, or stop it first');
  }
  const daemon = Child.fork('debugger/daemon.js', [path], {
    group: true,
    stdio: ['ignore', 'ignore', 'ignore'],
  });
  await Promise.race([new Promise((resolve) => daemon.onMessage(resolve)), daemon.exited]);
  daemon.detach();
  const view = await ask(options.cwd, { command: 'start', options });
  if (typeof view === 'string') throw infraError(`the session could not listen on ${path}: check TMPDIR`);
  return { view, clearedStale: earlier === 'stale' };
}

async function reach(path: string): Promise<Socket | Absence> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return 'none';
    rmSync(path, { force: true });
    return 'stale';
  }
}
