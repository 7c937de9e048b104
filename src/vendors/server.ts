import { once } from 'node:events';
import http, { type ClientRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { agentError, infraError, messageOf } from '../errors/errors.ts';
import type { Part } from '../scenario/parts.ts';
import type { VendorCall } from '../trace/events.ts';
import { sendError, sendJson } from './messages.ts';
import type { Backing, Route, StreamProtocol, Vendor } from './protocol.ts';
import { VENDORS } from './table.ts';

/** Room for a long conversation with images in it. */
const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
/** A close frame holds 123 bytes of reason. */
const MAX_REASON_LENGTH = 120;
const POLICY_VIOLATION = 1008;
const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES });

/** Whoever runs the stand-ins: a call, or `audiosim serve` between calls. */
export interface Host extends Omit<Backing, 'onCalled'> {
  /** Where to pass a request on, for a part that the agent keeps as its own. */
  upstream(vendor: Vendor, part: Part): string | undefined;
  onCalled(called: VendorCall): void;
  /** The agent broke a protocol, or asked for what no stand-in can give. */
  onProblem(error: unknown): void;
}

/** Every vendor's protocol on one free port of 127.0.0.1. */
export async function startStandIns(host: Host) {
  const connections = new Set<Socket>();
  const server = http.createServer((request, response) => void answer(request, response, host));
  // A client that reuses a connection just as it times out would see a failure that no scenario asked for.
  server.keepAliveTimeout = 0;
  server.on('connection', (connection) => {
    connections.add(connection);
    connection.on('close', () => connections.delete(connection)).on('error', () => {});
  });
  server.on('upgrade', (request, socket, head) => upgrade(request, socket, head, host));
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

function locate({ url = '/' }: IncomingMessage, host: Host) {
  const prefix = VENDORS.find((each) => each.prefix && url.startsWith(each.prefix))?.prefix ?? '';
  const [, path = '', query = ''] = /^(?:\/v1)?([^?]*)(\?.*)?$/s.exec(url.slice(prefix.length))!;
  const near = VENDORS.filter((each) => each.prefix === prefix);
  const listed = near.find(({ routes }) => Object.hasOwn(routes, path));
  const vendor = listed ?? near.find(({ takesOtherPaths }) => takesOtherPaths) ?? near[0]!;
  const route: Route = listed?.routes[path] ?? { part: 'llm' };
  const backing: Backing = {
    ...host,
    onCalled: ({ part, ...asked }) => host.onCalled({ part, vendor: vendor.name, ...asked }),
  };
  const base = path.startsWith('/') ? host.upstream(vendor, route.part) : undefined;
  const target = base === undefined ? undefined : new URL(`${base.replace(/\/$/, '')}${path}${query}`);
  const missing = `audiosim has no stand-in for ${path}: to use the real service, write ${route.part}: own in the scenario`;
  return { backing, route, path, query: new URLSearchParams(query), target, missing };
}

async function answer(request: IncomingMessage, response: ServerResponse, host: Host): Promise<void> {
  try {
    const { backing, route, path, target, missing } = locate(request, host);
    if (isFromWebPage(request)) return sendError(response, 403, 'the stand-ins do not answer web pages');
    if (target) return forwardRequest(target, request, response, host);
    // Plugins ask for these to warm their connections.
    if (request.method === 'GET' && /^(\/|\/models)?$/.test(path))
      return sendJson(response, 200, { object: 'list', data: [] });
    if (request.method !== 'POST' || !route.post) return sendError(response, 404, missing);
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    await route.post({ body: await readBody(request), signal: gone.signal }, response, backing);
  } catch (error) {
    if (request.readableAborted && !request.complete && response.destroyed) return;
    host.onProblem(error);
    sendError(response, 400, messageOf(error));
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
  const { backing, route, query, target, missing } = locate(request, host);
  if (isFromWebPage(request)) return refuse('403 Forbidden', 'the stand-ins do not answer web pages');
  if (target) return forwardSocket(target, request, socket, host);
  const serve = route.stream;
  if (!serve) return refuse('404 Not Found', missing);
  sockets.handleUpgrade(request, socket, head, (opened) =>
    attach(opened, () => serve(opened, query, backing), host),
  );
}

/** Whatever the protocol throws is reported, and closes the socket. */
function attach(socket: WebSocket, open: () => ReturnType<StreamProtocol>, host: Host): void {
  const guarded = (step: () => void) => {
    try {
      if (socket.readyState === socket.OPEN) step();
    } catch (error) {
      host.onProblem(error);
      const reason = messageOf(error).replace(/[^ -~]/g, '?');
      socket.close(POLICY_VIOLATION, reason.slice(0, MAX_REASON_LENGTH));
    }
  };
  // `ws` closes the socket itself, and the agent is told why.
  socket.on('error', () => {});
  guarded(() => {
    const protocol = open();
    socket.on('message', (bytes: Buffer, isBinary) => guarded(() => protocol.onMessage(bytes, isBinary)));
    socket.on('close', () => protocol.onClose?.());
  });
}

/** Any page in the user's browser can reach loopback. Some WebSocket clients name the server itself as their origin. */
function isFromWebPage({ headers: { origin } }: IncomingMessage): boolean {
  return origin !== undefined && !/^\w+:\/\/127\.0\.0\.1(:\d+)?$/.test(origin);
}

// One address serves several of a vendor's services. Those that the agent keeps are passed on untouched.

function requestTo(target: URL, { method, headers }: IncomingMessage): ClientRequest {
  const url = new URL(target.href.replace(/^ws/, 'http'));
  const client = url.protocol === 'https:' ? https : http;
  return client.request(url, { method, headers: { ...headers, host: url.host } });
}

function unreachable({ host }: URL, { code, message }: NodeJS.ErrnoException): Error {
  return infraError(`the agent's own model at ${host} cannot be reached (${code ?? message})`);
}

function forwardRequest(target: URL, request: IncomingMessage, response: ServerResponse, host: Host): void {
  const onward = requestTo(target, request);
  onward.on('response', (answer) => {
    response.writeHead(answer.statusCode!, answer.headers);
    pipeline(answer, response, () => {});
  });
  onward.on('error', (error) => {
    if (response.headersSent || response.destroyed) return void response.destroy();
    const problem = unreachable(target, error);
    host.onProblem(problem);
    sendError(response, 502, problem.message);
  });
  response.on('close', () => response.writableFinished || onward.destroy());
  request.pipe(onward);
}

function forwardSocket(target: URL, request: IncomingMessage, socket: Duplex, host: Host) {
  const onward = requestTo(target, request);
  const writeHead = ({ statusCode, statusMessage }: IncomingMessage, raw: readonly string[]) => {
    const fields = raw.map((text, index) => (index % 2 === 0 ? `${text}: ` : `${text}\r\n`));
    socket.write(`HTTP/1.1 ${statusCode} ${statusMessage}\r\n${fields.join('')}\r\n`);
  };
  onward.on('upgrade', (answer, far, head) => {
    writeHead(answer, answer.rawHeaders);
    socket.write(head);
    pipeline(socket, far, socket, () => far.destroy());
  });
  onward.on('response', (answer) => {
    writeHead(answer, ['Connection', 'close']);
    pipeline(answer, socket, () => {});
  });
  onward.on('error', (error) => {
    if (!socket.destroyed) host.onProblem(unreachable(target, error));
    socket.destroy();
  });
  socket.on('close', () => onward.destroy());
  onward.end();
}
