import { z } from 'zod';
import type { Clock } from '../../clock/clock.ts';
import type { ChatAnswer } from '../../contracts/chat.ts';
import { answerChat } from '../chat.ts';
import {
  checkMessage,
  type EventStream,
  openEvents,
  parseMessage,
  problemIn,
  reasonFor,
  Rejection,
  sendError,
  sendJson,
} from '../messages.ts';
import type { Backing, HttpProtocol, StreamProtocol } from '../protocol.ts';
import { chatIn, type Item, type ResponseRequest, responseRequest } from './response-input.ts';
import { ResponseWriter } from './response-writer.ts';

const WHAT = 'the stand-in LLM';
const clientEvent = z.looseObject({ type: z.enum(['response.create', 'response.cancel']) });

/** By the id of a response, the chat up to its end; by that of an item, that item. */
type Store = Map<string, readonly Item[]>;

/** What OpenAI has stored. A call has one clock, so this lasts as long as the call. */
const stores = new WeakMap<Clock, Store>();

function storeOf({ clock }: Backing): Store {
  if (!stores.has(clock)) stores.set(clock, new Map());
  return stores.get(clock)!;
}

function notFound(id: string): string {
  return `Previous response with id '${id}' not found.`;
}

/** The request's whole chat. Absent if it continues a response that is not known. */
function itemsOf(
  { previous_response_id: previous, input }: ResponseRequest,
  known: Store,
): Item[] | undefined {
  const earlier = previous ? known.get(previous) : [];
  const resolve = (item: Item) => (item.type === 'item_reference' ? (known.get(item.id ?? '') ?? []) : item);
  return earlier && [...earlier, ...input.flatMap(resolve)];
}

function remember(
  store: Store,
  writer: ResponseWriter,
  items: readonly Item[],
  { text, call }: ChatAnswer,
): void {
  const said: Item[] = text ? [{ role: 'assistant', content: text }] : [];
  const called: Item[] = call
    ? [
        {
          type: 'function_call',
          call_id: call.id,
          name: call.name,
          arguments: JSON.stringify(call.arguments),
        },
      ]
    : [];
  store
    .set(writer.id, [...items, ...said, ...called])
    .set(writer.messageId, said)
    .set(writer.callItemId, called);
}

/** OpenAI's `/v1/responses`. */
export const createResponse: HttpProtocol = async ({ body, signal }, response, backing) => {
  const request = parseMessage(body, responseRequest, WHAT);
  const items = itemsOf(request, storeOf(backing));
  if (!items) {
    const cause = 'the agent continues a response that was never stored';
    throw new Rejection('OpenAI', cause, notFound(request.previous_response_id!));
  }
  let events: EventStream | undefined;
  const writer = new ResponseWriter(request.model, (event) => {
    if (request.stream) (events ??= openEvents(response, { isNamed: true })).send(event);
  });
  const onWord = request.stream ? (word: string) => writer.write(word) : undefined;
  const answer = await answerChat(backing, { ...chatIn(request, items), onWord, signal });
  if (answer.failure) {
    if (!events) return sendError(response, 500, answer.failure);
    writer.fail(answer.failure);
    return events.end();
  }
  if (!request.stream && answer.text) writer.write(answer.text);
  if (request.store !== false) remember(storeOf(backing), writer, items, answer);
  const whole = writer.complete(answer);
  return events ? events.end() : sendJson(response, 200, whole);
};

/** The same over a socket, one response at a time. It remembers its own responses, stored or not. */
export const responseSocket: StreamProtocol = (peer, _query, backing) => {
  const own: Store = new Map();
  const send = (event: object) => peer.send(JSON.stringify(event));
  const refuse = (code: string, message: string) =>
    send({
      type: 'error',
      status: 400,
      error: { type: 'invalid_request_error', code, message, param: null },
    });
  let inOrder = Promise.resolve();
  let current: AbortController | undefined;
  let isClosed = false;

  const respond = async (request: ResponseRequest) => {
    if (isClosed) return;
    const items = itemsOf(request, new Map([...storeOf(backing), ...own]));
    // Clients expect this after they have connected again, and send the whole chat.
    if (!items) return refuse('previous_response_not_found', notFound(request.previous_response_id!));
    const chat = chatIn(request, items);
    const writer = new ResponseWriter(request.model, send);
    const { signal } = (current = new AbortController());
    const cancelled = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
    writer.begin();
    const onWord = (word: string) => writer.write(word);
    const answering =
      request.generate === false ? { text: '' } : answerChat(backing, { ...chat, onWord, signal });
    const answer: ChatAnswer | void = await Promise.race([answering, cancelled]);
    if (!answer) return writer.cancel();
    if (answer.failure) return writer.fail(answer.failure);
    remember(request.store === false ? own : storeOf(backing), writer, items, answer);
    writer.complete(answer);
  };

  return {
    onMessage(bytes) {
      const event = parseMessage(bytes, clientEvent, WHAT);
      if (event.type === 'response.cancel') return current?.abort();
      const request = checkMessage(event, responseRequest, WHAT);
      inOrder = inOrder
        .then(() => respond(request))
        .catch((error) => {
          refuse('invalid_request', reasonFor(error));
          backing.onProblem(problemIn(error));
        });
    },
    onRejected: (reason) => refuse('invalid_request', reason),
    onClose() {
      isClosed = true;
      current?.abort();
    },
  };
};
