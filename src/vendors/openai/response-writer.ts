import { randomUUID } from 'node:crypto';
import type { ChatAnswer } from '../../contracts/chat.ts';

/** Nothing is counted, since nothing is billed. */
const USAGE = {
  input_tokens: 0,
  input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
  output_tokens: 0,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 0,
};

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

/** One response of the Responses API, and the events that stream it. */
export class ResponseWriter {
  readonly id = newId('resp');
  readonly messageId = newId('msg');
  readonly callItemId = newId('fc');
  readonly #head: object;
  readonly #onEvent: (event: object) => void;
  readonly #output: object[] = [];
  #text = '';
  #eventCount = 0;
  #isOver = false;

  constructor(model: string, onEvent: (event: object) => void) {
    const settings = { parallel_tool_calls: true, tool_choice: 'auto', tools: [] };
    this.#head = {
      id: this.id,
      object: 'response',
      created_at: Math.floor(Date.now() / 1000),
      model,
      ...settings,
    };
    this.#onEvent = onEvent;
  }

  /** Sends the opening events, unless they have been sent. */
  begin(): void {
    if (this.#eventCount > 0) return;
    const response = this.#response('in_progress');
    this.#send('created', { response });
    this.#send('in_progress', { response });
  }

  write(delta: string): void {
    this.begin();
    if (this.#text === '') {
      this.#send('output_item.added', { output_index: 0, item: this.#message('in_progress', []) });
      this.#send('content_part.added', { ...this.#place, part: this.#part });
    }
    this.#text += delta;
    this.#send('output_text.delta', { ...this.#place, delta, logprobs: [] });
  }

  complete({ call }: ChatAnswer): object {
    this.begin();
    if (this.#text !== '') {
      this.#send('output_text.done', { ...this.#place, text: this.#text, logprobs: [] });
      this.#send('content_part.done', { ...this.#place, part: this.#part });
      this.#finish(this.#message('completed', [this.#part]));
    }
    if (call) {
      const json = JSON.stringify(call.arguments);
      const item = { type: 'function_call', id: this.callItemId, call_id: call.id, name: call.name };
      const output_index = this.#output.length;
      const place = { item_id: item.id, output_index };
      this.#send('output_item.added', {
        output_index,
        item: { ...item, arguments: '', status: 'in_progress' },
      });
      this.#send('function_call_arguments.delta', { ...place, delta: json });
      this.#send('function_call_arguments.done', { ...place, name: call.name, arguments: json });
      this.#finish({ ...item, arguments: json, status: 'completed' });
    }
    return this.#end('completed');
  }

  fail(message: string): void {
    this.#end('failed', { error: { code: 'server_error', message } });
  }

  cancel(): void {
    this.#end('incomplete');
  }

  get #place() {
    return { item_id: this.messageId, output_index: 0, content_index: 0 };
  }

  get #part() {
    return { type: 'output_text', text: this.#text, annotations: [], logprobs: [] };
  }

  #message(status: string, content: object[]): object {
    return { type: 'message', id: this.messageId, role: 'assistant', status, content };
  }

  #response(status: string): object {
    return { ...this.#head, status, output: [...this.#output], error: null, incomplete_details: null };
  }

  #finish(item: object): void {
    this.#send('output_item.done', { output_index: this.#output.push(item) - 1, item });
  }

  #end(status: string, fields?: object): object {
    this.begin();
    const response = { ...this.#response(status), usage: USAGE, ...fields };
    this.#send(status, { response });
    this.#isOver = true;
    return response;
  }

  #send(type: string, fields: object): void {
    if (!this.#isOver)
      this.#onEvent({ type: `response.${type}`, sequence_number: this.#eventCount++, ...fields });
  }
}
