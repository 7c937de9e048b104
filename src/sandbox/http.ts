import { subscribe } from 'node:diagnostics_channel';
import http, { type ClientRequest, type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import { real } from '../clock/real.ts';
import { describeRequest } from './fetch.ts';
import { currentScope, type Scope, virtualScope } from './scope.ts';
import { forgetSocket, watchSocket } from './sockets.ts';

/** Holds the clock for requests made with `node:http`, `node:https` and the `undici` package. */
export function patchHttp(): void {
  for (const client of [http, https]) {
    for (const name of ['request', 'get'] as const) {
      const make = client[name] as (...args: unknown[]) => ClientRequest;
      client[name] = (...args: unknown[]) => {
        const request = make(...args);
        const scope = currentScope();
        scope?.onHttpRequest?.(request);
        if (scope?.virtual) holdFor(request, scope);
        return request;
      };
    }
  }
  watchUndici();
}

function holdFor(request: ClientRequest, scope: Scope): void {
  const where = `${request.host}${request.path.split('?')[0]}`;
  const answered = new Promise<void>((release) => {
    // Listening for these events would change how Node handles them.
    const emit = request.emit.bind(request) as (event: string, ...args: unknown[]) => boolean;
    request.emit = (event: string, ...args: unknown[]) => {
      if (event === 'socket') forgetSocket(args[0] as Socket);
      if (event === 'upgrade') watchSocket(args[1] as Socket, `the WebSocket to ${where}`);
      if (event === 'response') whenReceived(args[0] as IncomingMessage, release);
      if (event === 'error' || event === 'close' || event === 'upgrade') release();
      return emit(event, ...args);
    };
  });
  void scope.call.clock.hold(`${request.method} ${request.protocol}//${where}`, answered);
}

/** No event tells that a body has arrived unless somebody reads it. */
function whenReceived(response: IncomingMessage, done: () => void): void {
  const poll = real.setInterval(() => {
    const waitsForReader = response.readableLength >= response.readableHighWaterMark;
    if (!response.complete && !response.destroyed && !waitsForReader) return;
    real.clearInterval(poll);
    done();
  }, 1);
  poll.unref();
}

interface UndiciMessage {
  request: { method: string; origin: string | URL; path: string; upgrade?: string | null };
  socket: Socket;
}

function watchUndici(): void {
  const releases = new WeakMap<object, () => void>();
  const on = (channel: string, listener: (message: UndiciMessage) => void) =>
    subscribe(`undici:${channel}`, (message) => listener(message as UndiciMessage));
  on('request:create', ({ request }) => {
    const scope = virtualScope();
    if (!scope || request.upgrade) return;
    const why = describeRequest(request.method, String(request.origin).replace(/\/$/, '') + request.path);
    void scope.call.clock.hold(why, new Promise<void>((release) => releases.set(request, release)));
  });
  on('client:sendHeaders', ({ request, socket }) => {
    if (!request.upgrade) forgetSocket(socket);
  });
  for (const end of ['request:trailers', 'request:error'])
    on(end, ({ request }) => releases.get(request)?.());
}
