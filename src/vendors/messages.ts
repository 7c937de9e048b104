import { z } from 'zod';
import { agentError, AudiosimError, infraError, messageOf } from '../errors/errors.ts';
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

/** What the vendor would refuse. The agent is sent the vendor's words, and the report has the cause before them. */
export class Rejection extends AudiosimError {
  readonly vendorsWords: string;

  constructor(vendor: string, cause: string, vendorsWords: string) {
    super('agent', `${cause}, which ${vendor} rejects: ${vendorsWords}`);
    this.vendorsWords = vendorsWords;
  }
}

/** What the agent is told of a problem. */
export function reasonFor(error: unknown): string {
  return error instanceof Rejection ? error.vendorsWords : messageOf(error);
}

/** Only a refusal of ours is the agent's doing. Anything else that a protocol throws is a fault in it. */
export function problemIn(error: unknown): AudiosimError {
  if (error instanceof AudiosimError) return error;
  return infraError(`a stand-in failed, which is a bug in audiosim: ${messageOf(error)}`, error);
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
  send(...events: object[]): EventStream;
  end(): void;
}

/** With `isNamed`, each event is named after its `type`. Only OpenAI's older APIs end on `[DONE]`. */
export function openEvents(
  response: ResponseSink,
  { headers = {}, isNamed = false, endsOnDone = false } = {},
): EventStream {
  response.writeHead(200, { ...headers, 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  const stream: EventStream = {
    send(...events) {
      for (const event of events) {
        const name = isNamed && 'type' in event ? `event: ${String(event.type)}\n` : '';
        response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
      }
      return stream;
    },
    end: () => response.end(endsOnDone ? 'data: [DONE]\n\n' : ''),
  };
  return stream;
}

export const sampleRate = z.coerce.number().int().min(4000).max(192_000);

/** A query as a scenario would write it: `true` is a flag, and a repeated key is a list. */
export function optionsIn(query: URLSearchParams, without: readonly string[]): Record<string, unknown> {
  const read = (text: string) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text);
  // A callback's address may hold a password.
  const isSecret = (name: string) => /^(callback|authorization)$|(^|[_-])(key|token)$/i.test(name);
  const names = [...new Set(query.keys())].filter((name) => !without.includes(name) && !isSecret(name));
  return Object.fromEntries(
    names.map((name) => {
      const values = query.getAll(name).map(read);
      return [name, values.length === 1 ? values[0] : values];
    }),
  );
}
