import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Cancel } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import { checkMessage, openEvents, parseMessage, sendJson } from '../messages.ts';
import type { Backing, HttpProtocol, StreamProtocol } from '../protocol.ts';
import { type Speech, SpeechStream, synthesise } from '../speech.ts';
import { CODECS, type SpeechFormat } from '../speech-formats.ts';

const WHAT = "Cartesia's stand-in";
const ENCODINGS = { pcm_s16le: 'pcm', pcm_f32le: 'float', pcm_mulaw: 'mulaw', pcm_alaw: 'alaw' } as const;
const DEFAULT_BUFFER_MS = 3000;
const PARTIAL = { done: false, status_code: 206 };
const DONE = { type: 'done', done: true, status_code: 200 };

const sample_rate = z.literal([8000, 16_000, 22_050, 24_000, 44_100, 48_000]);
const raw = z.object({
  container: z.literal('raw'),
  encoding: z.enum(['pcm_s16le', 'pcm_f32le', 'pcm_mulaw', 'pcm_alaw']),
  sample_rate,
});
const file = z.object({ container: z.enum(['wav', 'mp3']), sample_rate });
const request = z.looseObject({
  model_id: z.string().min(1),
  transcript: z.string(),
  voice: z.union(
    [
      z.string().min(1),
      z.object({ id: z.string().min(1) }).transform(({ id }) => id),
      z.object({ embedding: z.array(z.number()) }).transform(() => 'embedding'),
    ],
    'it needs an id',
  ),
  language: z.string().nullish(),
  output_format: z.discriminatedUnion('container', [raw, file]),
});
const streamed = request.extend({
  output_format: raw,
  context_id: z.string().nullish(),
  continue: z.boolean().nullish(),
  flush: z.boolean().nullish(),
  add_timestamps: z.boolean().nullish(),
  max_buffer_delay_ms: z.number().min(0).max(5000).nullish(),
});
const envelope = z.looseObject({ context_id: z.string().nullish(), cancel: z.boolean().nullish() });

export function errorBody(status: number, message: string): object {
  const title = status < 500 ? 'Invalid request' : 'Internal error';
  // Older versions of the API have the text in `error`.
  return {
    type: 'error',
    done: false,
    status_code: status,
    title,
    message,
    error: message,
    request_id: randomUUID(),
  };
}

/** Traces the request, and gives the format that it asks for. */
function accept(asked: z.output<typeof request>, backing: Backing): SpeechFormat {
  const { model_id: model, voice, language, ...rest } = asked;
  const { transcript: _text, context_id: _id, continue: _more, flush: _flush, ...options } = rest;
  backing.onCalled({ part: 'tts', model, voice, language: language ?? undefined, options });
  const format = asked.output_format;
  return {
    codec: format.container === 'raw' ? ENCODINGS[format.encoding] : format.container,
    rateHz: format.sample_rate,
  };
}

function messagesOf({ words, chunks }: Speech, offset: number, asked: z.output<typeof streamed>): object[] {
  const word_timestamps = {
    words: words.map(({ word }) => word),
    start: words.map(({ start }) => offset + start),
    end: words.map(({ end }) => offset + end),
  };
  return [
    ...(asked.add_timestamps ? [{ type: 'timestamps', ...PARTIAL, word_timestamps }] : []),
    ...chunks.map((chunk) => ({ type: 'chunk', ...PARTIAL, data: chunk.toString('base64'), step_time: 0 })),
  ];
}

export const ttsBytes: HttpProtocol = async ({ body }, response, backing) => {
  const asked = parseMessage(body, request, WHAT);
  const format = accept(asked, backing);
  const speech = await synthesise(backing.tts, asked.transcript, format);
  if ('failure' in speech) return sendJson(response, 500, errorBody(500, speech.failure));
  response.writeHead(200, { 'content-type': CODECS[format.codec].type });
  response.end(speech.audio);
};

export const ttsEvents: HttpProtocol = async ({ body }, response, backing) => {
  const asked = parseMessage(body, streamed, WHAT);
  const speech = await synthesise(backing.tts, asked.transcript, accept(asked, backing));
  if ('failure' in speech) return sendJson(response, 500, errorBody(500, speech.failure));
  const { context_id } = asked;
  const messages = [...messagesOf(speech, 0, asked), DONE].map((message) => ({ ...message, context_id }));
  openEvents(response, { isNamed: true })
    .send(...messages)
    .end();
};

interface Context {
  readonly stream: SpeechStream;
  flushCount: number;
  /** Its last input has come. */
  isEnded: boolean;
  cancelWait?: Cancel;
}

/** `/tts/websocket`. Each context is one reply, and several may be under way. */
export const ttsSocket: StreamProtocol = (peer, _query, backing) => {
  const { clock } = backing;
  const contexts = new Map<string, Context>();
  let lastId = '';
  const send = (context_id: string, message: object) => peer.send(JSON.stringify({ ...message, context_id }));

  const drop = (id: string) => {
    contexts.get(id)?.stream.cancel();
    contexts.get(id)?.cancelWait?.();
    contexts.delete(id);
  };
  const open = (id: string, asked: z.output<typeof streamed>): Context => {
    const stream = new SpeechStream(backing, accept(asked, backing), {
      onSpeech: (speech, offset) => messagesOf(speech, offset, asked).forEach((message) => send(id, message)),
      onFailure(message) {
        send(id, errorBody(500, message));
        drop(id);
      },
    });
    const context = { stream, flushCount: 0, isEnded: false };
    contexts.set(id, context);
    return context;
  };

  const write = (id: string, asked: z.output<typeof streamed>) => {
    const known = contexts.get(id);
    const context = known && !known.isEnded ? known : open(id, asked);
    const { stream } = context;
    const waitMs = asked.max_buffer_delay_ms ?? DEFAULT_BUFFER_MS;
    stream.text += asked.transcript;
    if (!asked.continue || asked.flush || waitMs === 0) stream.speak();
    else stream.speakSentences();
    if (asked.flush) {
      const flushed = { type: 'flush_done', ...PARTIAL, flush_done: true, flush_id: ++context.flushCount };
      stream.afterwards(() => send(id, flushed));
    }
    if (!asked.continue) {
      context.isEnded = true;
      stream.afterwards(() => {
        if (contexts.get(id) === context) contexts.delete(id);
        send(id, DONE);
      });
    }
    if (stream.text.trim() === '') {
      context.cancelWait?.();
      context.cancelWait = undefined;
    } else {
      context.cancelWait ??= clock.at(clock.now() + fromMs(waitMs), () => {
        context.cancelWait = undefined;
        stream.speak();
      });
    }
  };

  return {
    onMessage(bytes) {
      const message = parseMessage(bytes, envelope, WHAT);
      lastId = message.context_id ?? randomUUID();
      if (message.cancel) drop(lastId);
      else write(lastId, checkMessage(message, streamed, WHAT));
    },
    onRejected: (reason) => send(lastId, errorBody(400, reason)),
    onClose: () => [...contexts.keys()].forEach(drop),
  };
};
