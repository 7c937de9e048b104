import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { messageOf } from '../errors/errors.ts';
import type { Backing, Part, Vendor } from './backing.ts';
import { deepgramListen } from './deepgram.ts';
import { forwardRequest, forwardSocket } from './forward.ts';
import { inferenceStt } from './inference-stt.ts';
import { inferenceTts } from './inference-tts.ts';
import { MAX_MESSAGE_BYTES, readBody, sendError, sendJson, turnAway } from './messages.ts';
import { chatCompletions } from './openai-chat.ts';
import { audioSpeech } from './openai-speech.ts';

interface Route {
  /** Whose `own` decides that it is passed on. */
  readonly part: Part;
  readonly post?: (body: Buffer, response: ServerResponse, backing: Backing, vendor: Vendor) => Promise<void>;
  readonly socket?: (socket: WebSocket, query: URLSearchParams, backing: Backing) => void;
}

/** By vendor and path. Any other path counts as the LLM's. */
const ROUTES = new Map<string, Route>([
  ['deepgram /listen', { part: 'stt', socket: deepgramListen }],
  ['openai /chat/completions', { part: 'llm', post: chatCompletions }],
  ['openai /audio/speech', { part: 'tts', post: audioSpeech }],
  ['openai /audio/transcriptions', { part: 'stt' }],
  ['openai /realtime', { part: 'stt' }],
  ['livekit /chat/completions', { part: 'llm', post: chatCompletions }],
  ['livekit /stt', { part: 'stt', socket: inferenceStt }],
  ['livekit /tts', { part: 'tts', socket: inferenceTts }],
  // The cloud's turn detector and interruption model. Turned away, the SDKs use their local ones.
  ['livekit /eot', { part: 'stt' }],
  ['livekit /bargein', { part: 'stt' }],
]);

export interface StandIns {
  readonly port: number;
  close(): Promise<void>;
}

/** Every vendor's protocol on one free port of 127.0.0.1. */
export async function startStandIns(backing: Backing): Promise<StandIns> {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const connections = new Set<Socket>();
  const server = createServer((request, response) => void answer(request, response, backing));
  // A client that reuses a connection just as it times out would see a failure that no scenario asked for.
  server.keepAliveTimeout = 0;
  server.on('connection', (connection) => {
    connections.add(connection);
    connection.on('close', () => connections.delete(connection)).on('error', () => {});
  });
  server.on('upgrade', (request, socket, head) => upgrade(request, socket, head, sockets, backing));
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

function locate({ url = '/' }: IncomingMessage, backing: Backing) {
  const [, prefix, path = '', query = ''] = /^(\/livekit)?(?:\/v1)?([^?]*)(\?.*)?$/s.exec(url)!;
  const vendor: Vendor = prefix ? 'livekit' : path === '/listen' ? 'deepgram' : 'openai';
  const route = ROUTES.get(`${vendor} ${path}`) ?? { part: 'llm' };
  const base = path.startsWith('/') ? backing.upstream(vendor, route.part) : undefined;
  const target = base === undefined ? undefined : new URL(`${base.replace(/\/$/, '')}${path}${query}`);
  const missing = `audiosim has no stand-in for ${path}: to use the real service, write ${route.part}: own in the scenario`;
  return { vendor, route, path, query: new URLSearchParams(query), target, missing };
}

async function answer(request: IncomingMessage, response: ServerResponse, backing: Backing): Promise<void> {
  try {
    const { vendor, route, path, target, missing } = locate(request, backing);
    if (isFromWebPage(request)) return sendError(response, 403, 'the stand-ins do not answer web pages');
    if (target) return forwardRequest(target, request, response, (error) => backing.onProblem(error));
    // Plugins ask for these to warm their connections.
    if (request.method === 'GET' && /^(\/|\/models)?$/.test(path))
      return sendJson(response, 200, { object: 'list', data: [] });
    if (request.method !== 'POST' || !route.post) return sendError(response, 404, missing);
    await route.post(await readBody(request), response, backing, vendor);
  } catch (error) {
    if (request.readableAborted && !request.complete && response.destroyed) return;
    backing.onProblem(error);
    sendError(response, 400, messageOf(error));
  }
}

function upgrade(
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
  sockets: WebSocketServer,
  backing: Backing,
): void {
  const refuse = (status: string, text: string) =>
    void socket.end(
      `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`,
    );
  const { route, query, target, missing } = locate(request, backing);
  if (isFromWebPage(request)) return refuse('403 Forbidden', 'the stand-ins do not answer web pages');
  if (target) return forwardSocket(target, request, socket, (error) => backing.onProblem(error));
  const serve = route.socket;
  if (!serve) return refuse('404 Not Found', missing);
  sockets.handleUpgrade(request, socket, head, (opened) => {
    // `ws` closes the socket itself, and the agent is told why.
    opened.on('error', () => {});
    try {
      serve(opened, query, backing);
    } catch (error) {
      turnAway(opened, backing, error);
    }
  });
}

/** Any page in the user's browser can reach loopback. Some WebSocket clients name the server itself as their origin. */
function isFromWebPage({ headers: { origin } }: IncomingMessage): boolean {
  return origin !== undefined && !/^\w+:\/\/127\.0\.0\.1(:\d+)?$/.test(origin);
}
