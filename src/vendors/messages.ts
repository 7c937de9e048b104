import type { IncomingMessage, ServerResponse } from 'node:http';
import type { RawData, WebSocket } from 'ws';
import { z } from 'zod';
import { agentError, messageOf } from '../errors/errors.ts';
import type { Backing } from './backing.ts';

/** Room for a long conversation with images in it. */
export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;

/** A close frame holds 123 bytes of reason. */
const MAX_REASON_LENGTH = 120;
const POLICY_VIOLATION = 1008;

/** `what` names the protocol, for the error. */
export function parseMessage<T>(bytes: Buffer, schema: z.ZodType<T>, what: string): T {
  let value: unknown;
  try {
    value = JSON.parse(bytes.toString());
  } catch {
    throw agentError(`the agent sent ${what} a message that is not JSON`);
  }
  return checkMessage(value, schema, what);
}

export function checkMessage<T>(value: unknown, schema: z.ZodType<T>, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw agentError(
    `the agent sent ${what} a malformed message: ${[...path.map(String), message].join(': ')}`,
  );
}

export async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES) throw agentError('the agent sent a stand-in a request of over 32 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** In OpenAI's shape, which its clients show as the reason. */
export function sendError(response: ServerResponse, status: number, message: string): void {
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  sendJson(response, status, { error: { message, type, param: null, code: null } });
}

export function sendEvents(response: ServerResponse, events: readonly unknown[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  response.end(
    [...events.map((event) => JSON.stringify(event)), '[DONE]'].map((data) => `data: ${data}\n\n`).join(''),
  );
}

export function turnAway(socket: WebSocket, backing: Backing, error: unknown): void {
  backing.onProblem(error);
  socket.close(
    POLICY_VIOLATION,
    messageOf(error)
      .replace(/[^ -~]/g, '?')
      .slice(0, MAX_REASON_LENGTH),
  );
}

/** Whatever `take` throws is reported, and closes the socket. */
export function onMessage(
  socket: WebSocket,
  backing: Backing,
  take: (bytes: Buffer, isBinary: boolean) => void,
): void {
  socket.on('message', (data: RawData, isBinary) => {
    try {
      if (socket.readyState === socket.OPEN) take(data as Buffer, isBinary);
    } catch (error) {
      turnAway(socket, backing, error);
    }
  });
}

export const sampleRate = z.coerce.number().int().min(4000).max(192_000);
