import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { type WebSocket, WebSocketServer } from 'ws';
import { agentError, configError, messageOf } from '../errors/errors.ts';
import type { Part } from '../scenario/parts.ts';
import type { VendorCall } from '../trace/events.ts';
import { forwardRequest, forwardSocket } from './forward.ts';
import { errorBody, problemIn, reasonFor, sendJson } from './messages.ts';
import type { Backing, StreamProtocol, Vendor } from './protocol.ts';
import { selfSigned } from './redirect/certificate.ts';
import { type Destination, destinationOf } from './routing.ts';

/** Room for a long conversation with images in it. */
const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
/** A close frame holds 123 bytes of reason. */
const MAX_REASON_LENGTH = 120;
const POLICY_VIOLATION = 1008;
/** The first byte of a TLS connection. */
const HANDSHAKE = 0x16;
const NOT_FOR_PAGES = 'the stand-ins do not answer web pages';
const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES });

/** Whoever runs the stand-ins: a call, or `audiosim serve` between calls. */
export interface Host extends Omit<Backing, 'onCalled'> {
  /** Where to pass a request on, for a part that the agent keeps as its own. `part` is absent for the carrier. */
  upstream(vendor: Vendor, part: Part | undefined): string | undefined;
  onCalled(called: VendorCall): void;
}

/** Every vendor's protocol on one free port of 127.0.0.1, with TLS or without. */
export async function startStandIns(host: Host) {
  const web = http.createServer((request, response) => void answer(request, response, host));
  // A client that reuses a connection just as it times out would see a failure that no scenario asked for.
  web.keepAliveTimeout = 0;
  web.on('upgrade', (request, socket, head) => upgrade(request, socket, head, host));
  const secure = tls.createServer(selfSigned(), (socket) => web.emit('connection', socket));
  const connections = new Set<Socket>();
  const server = createServer({ noDelay: true }, (connection) => {
    connections.add(connection);
    connection.on('close', () => connections.delete(connection)).on('error', () => {});
    connection.once('data', (first: Buffer) => {
      connection.pause().unshift(first);
      if (first[0] === HANDSHAKE) return void secure.emit('connection', connection);
      web.emit('connection', connection);
      connection.resume();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const closed = once(server.close(), 'close');
      for (const connection of connections) connection.destroy();
      await closed;
    },
  };
}

function backingFor({ name }: Vendor, host: Host): Backing {
  return { ...host, onCalled: ({ part, ...asked }) => host.onCalled({ part, vendor: name, ...asked }) };
}

/** A route with no part is ours whatever the agent keeps, if it has a protocol. */
function passedOnTo(to: Destination, host: Host): URL | undefined {
  const { part, get, post } = to.route;
  const base = part === undefined && (get ?? post) ? undefined : host.upstream(to.vendor, part);
  return base === undefined ? undefined : to.onward(base);
}

/** Reports it, and gives the words. Only a look-up, such as a list of voices, lets the call go on. */
function reportUnserved(method: string, { vendor, route, shown }: Destination, host: Host): string {
  const way = route.part
    ? `write ${route.part}: own in the scenario`
    : `set ${vendor.keys({}).join(' and ')}`;
  const text = `audiosim has no stand-in for ${method} ${shown}: to use the real service, ${way}`;
  if (route.isOptional) return text;
  if (method === 'GET' || !route.part) host.onWarning(text);
  else host.onProblem(configError(text));
  return text;
}

async function answer(request: IncomingMessage, response: ServerResponse, host: Host): Promise<void> {
  const { method = 'GET', url = '/', headers } = request;
  const to = destinationOf(url, headers);
  const refuse = (status: number, text: string) =>
    response.headersSent
      ? void response.destroy()
      : sendJson(response, status, (to.vendor.errorBody ?? errorBody)(status, text));
  try {
    if (isFromWebPage(request, to)) return refuse(403, NOT_FOR_PAGES);
    const target = passedOnTo(to, host);
    if (target) return forwardRequest(target, request, response, (error) => host.onProblem(error));
    // Plugins ask for these to warm their connections.
    if (/^(GET|HEAD)$/.test(method) && /^(\/|(\/v1\w+)?\/models)?$/.test(to.path))
      return sendJson(response, 200, { object: 'list', data: [] });
    const serve = method === 'POST' ? to.route.post : method === 'GET' ? to.route.get : undefined;
    if (!serve) return refuse(404, reportUnserved(method, to, host));
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const asked = { body: await readBody(request), query: to.query, signal: gone.signal };
    await serve(asked, response, backingFor(to.vendor, host));
  } catch (error) {
    if (request.readableAborted && !request.complete && response.destroyed) return;
    const problem = problemIn(error);
    host.onProblem(problem);
    refuse(problem.class === 'infra' ? 500 : 400, reasonFor(problem));
  }
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) throw agentError('the agent sent a stand-in a request of over 32 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer, host: Host): void {
  const refuse = (status: string, text: string) =>
    void socket.end(
      `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`,
    );
  const to = destinationOf(request.url ?? '/', request.headers);
  if (isFromWebPage(request, to)) return refuse('403 Forbidden', NOT_FOR_PAGES);
  try {
    const target = passedOnTo(to, host);
    if (target) return forwardSocket(target, request, socket, (error) => host.onProblem(error));
  } catch (error) {
    host.onProblem(problemIn(error));
    return refuse('502 Bad Gateway', messageOf(error));
  }
  const serve = to.route.stream;
  if (!serve) return refuse('404 Not Found', reportUnserved('a WebSocket to', to, host));
  sockets.handleUpgrade(request, socket, head, (opened) =>
    attach(opened, () => serve(opened, to.query, backingFor(to.vendor, host)), host),
  );
}

/** Whatever the protocol throws is reported, and closes the socket. */
function attach(socket: WebSocket, open: () => ReturnType<StreamProtocol>, host: Host): void {
  let protocol: ReturnType<StreamProtocol> | undefined;
  const guarded = (step: () => void) => {
    try {
      if (socket.readyState === socket.OPEN) step();
    } catch (error) {
      host.onProblem(problemIn(error));
      protocol?.onRejected?.(reasonFor(error));
      const reason = reasonFor(error).replace(/[^ -~]/g, '?');
      socket.close(POLICY_VIOLATION, reason.slice(0, MAX_REASON_LENGTH));
    }
  };
  // `ws` closes the socket itself, and the agent is told why.
  socket.on('error', () => {});
  guarded(() => {
    protocol = open();
    socket.on('message', (bytes: Buffer, isBinary) => guarded(() => protocol?.onMessage(bytes, isBinary)));
    socket.on('close', () => protocol?.onClose?.());
  });
}

/** Any page in the user's browser can reach loopback. Some WebSocket clients name the server itself as their origin. */
function isFromWebPage({ headers: { origin } }: IncomingMessage, { hostname }: Destination): boolean {
  const from = origin?.replace(/^\w+:\/\/|:\d+$/g, '');
  return from !== undefined && from !== '127.0.0.1' && from !== hostname;
}
