import { RATE_HZ, toBytes } from '../../pcm/frames.ts';
import { encodeAlaw, encodeMulaw } from '../../pcm/g711.ts';
import { Resampler } from '../../pcm/resample.ts';
import type { RealtimeEvent, ResponseEnd } from '../../realtime/messages.ts';
import type { Mapping } from '../../scenario/merge.ts';

export const FORMATS = {
  'audio/pcm': { rateHz: 24_000, encoding: 'linear16', encode: toBytes },
  'audio/pcmu': { rateHz: 8000, encoding: 'mulaw', encode: encodeMulaw },
  'audio/pcma': { rateHz: 8000, encoding: 'alaw', encode: encodeAlaw },
};
export type Format = (typeof FORMATS)[keyof typeof FORMATS];

const DETAILS = { text_tokens: 0, audio_tokens: 0 };
/** Nothing is counted, since nothing is billed. */
const USAGE = {
  total_tokens: 0,
  input_tokens: 0,
  output_tokens: 0,
  input_token_details: { ...DETAILS, cached_tokens: 0, cached_tokens_details: DETAILS },
  output_token_details: DETAILS,
};

interface OpenResponse {
  readonly head: Mapping;
  readonly speaks: boolean;
  readonly isAside: boolean;
  readonly format: Format;
  readonly resampler: Resampler;
  readonly output: Mapping[];
  previous: string | null;
}

/** Words what the model does as the server events of OpenAI's Realtime API. */
export class ServerEvents {
  /** As `conversation.item.retrieve` gives them. */
  readonly items = new Map<string, Mapping>();
  format: Format = FORMATS['audio/pcm'];
  readonly #send: (type: string, fields?: object) => void;
  readonly #responses = new Map<string, OpenResponse>();

  constructor(send: (type: string, fields?: object) => void) {
    this.#send = send;
  }

  itemAdded(fields: Mapping & { id: string }, previous: string | null): void {
    const item = { object: 'realtime.item', status: 'completed', ...fields };
    this.items.set(item.id, item);
    for (const stage of ['added', 'done'])
      this.#send(`conversation.item.${stage}`, { previous_item_id: previous, item });
  }

  /** OpenAI drops the transcript of a reply that is truncated. */
  truncated(id: string): void {
    this.#setContent(id, { type: 'output_audio', transcript: '' });
  }

  take(event: RealtimeEvent): void {
    switch (event.kind) {
      case 'speech_started':
        return this.#send('input_audio_buffer.speech_started', {
          item_id: event.item,
          audio_start_ms: event.atMs,
        });
      case 'speech_stopped':
        return this.#send('input_audio_buffer.speech_stopped', {
          item_id: event.item,
          audio_end_ms: event.atMs,
        });
      case 'idle': {
        const span = { audio_start_ms: event.atMs, audio_end_ms: event.atMs };
        return this.#send('input_audio_buffer.timeout_triggered', { item_id: event.item, ...span });
      }
      case 'committed': {
        const { item: id, previous } = event;
        this.#send('input_audio_buffer.committed', { item_id: id, previous_item_id: previous });
        return this.itemAdded(
          { id, type: 'message', role: 'user', content: [{ type: 'input_audio', transcript: null }] },
          previous,
        );
      }
      case 'transcribed': {
        const { item: id, text: transcript } = event;
        const which = { item_id: id, content_index: 0 };
        this.#setContent(id, { type: 'input_audio', transcript });
        if (transcript)
          this.#send('conversation.item.input_audio_transcription.delta', { ...which, delta: transcript });
        const usage = { type: 'duration', seconds: 0 };
        return this.#send('conversation.item.input_audio_transcription.completed', {
          ...which,
          transcript,
          usage,
        });
      }
      case 'response_started':
        return this.#open(event);
      default:
        return this.#takeOutput(event, this.#responses.get(event.response)!);
    }
  }

  #setContent(id: string, part: object): void {
    const item = this.items.get(id);
    if (item) this.items.set(id, { ...item, content: [part] });
  }

  #open({ response: id, tag, speaks, isAside }: RealtimeEvent & { kind: 'response_started' }): void {
    const { format } = this;
    const head = {
      id,
      object: 'realtime.response',
      output_modalities: [speaks ? 'audio' : 'text'],
      metadata: tag ?? null,
      status_details: null,
    };
    const resampler = new Resampler(RATE_HZ, format.rateHz);
    this.#responses.set(id, { head, speaks, isAside, format, resampler, output: [], previous: null });
    this.#send('response.created', { response: { ...head, status: 'in_progress', output: [] } });
  }

  #takeOutput(event: Extract<RealtimeEvent, { response: string }>, open: OpenResponse): void {
    const { speaks, output } = open;
    const place = { response_id: event.response, output_index: output.length };
    const id = 'item' in event ? event.item : '';
    const inPart = { ...place, item_id: id, content_index: 0 };
    const partOf = (text: string, prefix = '') =>
      speaks ? { type: `${prefix}audio`, transcript: text } : { type: `${prefix}text`, text };
    const announce = (stage: 'added' | 'done', fields: Mapping) => {
      const item = { id, object: 'realtime.item', ...fields };
      if (stage === 'done') output.push(item);
      this.#send(`response.output_item.${stage}`, { ...place, item });
      if (open.isAside) return;
      this.items.set(id, item);
      this.#send(`conversation.item.${stage}`, { previous_item_id: open.previous, item });
    };
    const sendAudio = (pcm: Int16Array) => {
      const delta = Buffer.from(open.format.encode(pcm)).toString('base64');
      if (delta) this.#send('response.output_audio.delta', { ...inPart, delta });
    };
    const message = { type: 'message', role: 'assistant' };

    switch (event.kind) {
      case 'message_started':
        open.previous = event.previous;
        announce('added', { ...message, status: 'in_progress', content: [] });
        return this.#send('response.content_part.added', { ...inPart, part: partOf('') });
      case 'text':
        return this.#send(`response.output_${speaks ? 'audio_transcript' : 'text'}.delta`, {
          ...inPart,
          delta: event.text,
        });
      case 'audio':
        return sendAudio(open.resampler.push(event.pcm));
      case 'message_done': {
        const { text, isWhole } = event;
        if (isWhole) sendAudio(open.resampler.flush());
        if (speaks) {
          this.#send('response.output_audio.done', inPart);
          this.#send('response.output_audio_transcript.done', { ...inPart, transcript: text });
        } else this.#send('response.output_text.done', { ...inPart, text });
        this.#send('response.content_part.done', { ...inPart, part: partOf(text) });
        return announce('done', {
          ...message,
          status: isWhole ? 'completed' : 'incomplete',
          content: [partOf(text, 'output_')],
        });
      }
      case 'call': {
        const { callId, name, arguments: args } = event;
        const call = { type: 'function_call', call_id: callId, name };
        const inCall = { ...place, item_id: id, call_id: callId };
        open.previous = event.previous;
        announce('added', { ...call, status: 'in_progress', arguments: '' });
        this.#send('response.function_call_arguments.delta', { ...inCall, delta: args });
        this.#send('response.function_call_arguments.done', { ...inCall, name, arguments: args });
        return announce('done', { ...call, status: 'completed', arguments: args });
      }
      case 'response_done': {
        this.#responses.delete(event.response);
        const response = { ...open.head, status: event.status, ...detailsOf(event), output, usage: USAGE };
        return this.#send('response.done', { response });
      }
    }
  }
}

function detailsOf(end: ResponseEnd): object {
  if (end.status === 'completed') return {};
  const details =
    end.status === 'cancelled'
      ? { reason: end.by === 'caller' ? 'turn_detected' : 'client_cancelled' }
      : { error: { type: 'server_error', message: end.message } };
  return { status_details: { type: end.status, ...details } };
}
