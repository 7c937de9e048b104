import { z } from 'zod';
import { agentError } from '../errors/errors.ts';
import type { ResponseSink } from './protocol.ts';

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

export function sendJson(response: ResponseSink, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify(body));
}

/** In OpenAI's shape, which its clients show as the reason. */
export function errorBody(status: number, message: string): object {
  const type = status < 500 ? 'invalid_request_error' : 'server_error';
  return { error: { message, type, param: null, code: null } };
}

export function sendError(response: ResponseSink, status: number, message: string): void {
  sendJson(response, status, errorBody(status, message));
}

export interface EventStream {
  send(...events: unknown[]): EventStream;
  end(): void;
}

export function openEvents(response: ResponseSink, headers = {}): EventStream {
  response.writeHead(200, { ...headers, 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  const stream: EventStream = {
    send(...events) {
      for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
      return stream;
    },
    end: () => response.end('data: [DONE]\n\n'),
  };
  return stream;
}

export const sampleRate = z.coerce.number().int().min(4000).max(192_000);
