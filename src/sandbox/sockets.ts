import { ChildProcess } from 'node:child_process';
import { Socket } from 'node:net';
import { basename } from 'node:path';
import { VirtualClock } from '../clock/virtual.ts';
import { type Scope, virtualScope } from './scope.ts';

export const WAY_OUT = 'If it is real I/O, wrap it in clock.hold(why, promise), or run with --clock wall';

interface Watched {
  readonly name: string;
  /** Whether the agent still seems to expect something of it. */
  awaited(): boolean;
}

const watched = new Map<object, Watched>();

/** The sockets and processes that the agent is waiting for. The virtual clock does not wait with it. */
export function awaitedIo(): string[] {
  return [...new Set([...watched.values()].filter((io) => io.awaited()).map((io) => io.name))];
}

export function forgetIo(): void {
  watched.clear();
}

/** For a socket that turns out to carry HTTP, which holds the clock. */
export function forgetSocket(socket: Socket): void {
  watched.delete(socket);
}

export function watchSocket(socket: Socket, name: string): void {
  const scope = virtualScope();
  if (!scope) return;
  let writtenAtLastAnswer = -1;
  const warn = warner(scope, name);
  const entry = { name, awaited: () => !socket.destroyed && socket.bytesWritten > writtenAtLastAnswer };
  watched.set(socket, entry);
  const push = socket.push.bind(socket);
  socket.push = (chunk, encoding) => {
    writtenAtLastAnswer = socket.bytesWritten;
    if (chunk && watched.get(socket) === entry) warn();
    return push(chunk, encoding);
  };
}

function warner(scope: Scope, name: string): () => void {
  const { clock } = scope.call;
  let warned = false;
  return () => {
    if (warned || scope.ended || (clock instanceof VirtualClock && clock.holds.length > 0)) return;
    warned = true;
    scope.call.log(
      `audiosim: ${name} answered while the clock ran, so this call may not repeat. ${WAY_OUT}.`,
    );
  };
}

export function patchSockets(): void {
  const connect = Reflect.get(Socket.prototype, 'connect') as (...args: unknown[]) => Socket;
  Socket.prototype.connect = function (this: Socket, ...args: unknown[]) {
    watchSocket(this, `the socket to ${addressOf(args.flat())}`);
    return connect.apply(this, args);
  };

  type Spawn = (this: ChildProcess, options: { file: string }) => unknown;
  const spawn = Reflect.get(ChildProcess.prototype, 'spawn') as Spawn;
  const replacement: Spawn = function (options) {
    const scope = virtualScope();
    if (scope) {
      const name = `the process ${basename(options.file)}`;
      watched.set(this, { name, awaited: () => this.exitCode === null && this.signalCode === null });
      this.once('exit', warner(scope, name));
    }
    return spawn.call(this, options);
  };
  Object.assign(ChildProcess.prototype, { spawn: replacement });
}

function addressOf([first, second]: unknown[]): string {
  const given = typeof first === 'object' ? first : { port: first, host: second };
  const { host, port, path } = given as Record<string, unknown>;
  if (typeof path === 'string' && port === undefined) return path;
  return `${typeof host === 'string' ? host : 'localhost'}:${String(port)}`;
}
