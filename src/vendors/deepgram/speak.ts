import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { checkMessage, optionsIn, parseMessage, sampleRate, sendJson } from '../messages.ts';
import type { Backing, HttpProtocol, StreamProtocol } from '../protocol.ts';
import { SpeechStream, synthesise } from '../speech.ts';
import { CODECS, type SpeechFormat, unservedFormat } from '../speech-formats.ts';
import { errorBody, INTERNAL_ERROR, WHAT } from './errors.ts';

/** Each with its default rate. */
const ENCODINGS = new Map<string, SpeechFormat>([
  ['linear16', { codec: 'pcm', rateHz: 24_000 }],
  ['mulaw', { codec: 'mulaw', rateHz: 8000 }],
  ['alaw', { codec: 'alaw', rateHz: 8000 }],
  ['mp3', { codec: 'mp3', rateHz: 22_050 }],
]);

const settings = z.object({
  model: z.string().default('aura-asteria-en'),
  encoding: z.string().optional(),
  sample_rate: sampleRate.optional(),
});
/** Deepgram's own limit. */
const text = z.string().max(2000);
const input = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Speak'), text }),
  z.object({ type: z.enum(['Flush', 'Clear', 'Close']) }),
]);

/** Traces the request. A model is also a voice. */
export function acceptSpeak(query: URLSearchParams, defaultEncoding: string, backing: Backing) {
  const {
    model,
    encoding = defaultEncoding,
    sample_rate,
  } = checkMessage(Object.fromEntries(query), settings, WHAT);
  backing.onCalled({ part: 'tts', model, voice: model, options: optionsIn(query, ['model']) });
  const format = ENCODINGS.get(encoding);
  if (!format) throw unservedFormat(encoding);
  return { model, codec: format.codec, rateHz: sample_rate ?? format.rateHz };
}

/** `/v1/speak` and `/v2/speak`. Audio that is not MP3 comes in a WAV, unless `container` is `none`. */
export const speakRequest: HttpProtocol = async ({ body, query }, response, backing) => {
  const { codec: raw, rateHz } = acceptSpeak(query, 'mp3', backing);
  const codec = raw === 'mp3' || query.get('container') === 'none' ? raw : 'wav';
  const asked = parseMessage(body, z.object({ text }), WHAT);
  const speech = await synthesise(backing.tts, asked.text, { codec, rateHz });
  if ('failure' in speech) return sendJson(response, 500, errorBody(500, speech.failure));
  response.writeHead(200, { 'content-type': CODECS[codec].type, 'dg-request-id': randomUUID() });
  response.end(speech.audio);
};

/** `/v1/speak` as a socket. A sentence is spoken once it is whole, and the rest at `Flush`. */
export const speakSocket: StreamProtocol = (peer, query, backing) => {
  const { model, ...format } = acceptSpeak(query, 'linear16', backing);
  const send = (message: object) => peer.send(JSON.stringify(message));
  const open = () =>
    new SpeechStream(backing, format, {
      onSpeech: ({ chunks }) => chunks.forEach((chunk) => peer.send(chunk)),
      onFailure: () => peer.close(INTERNAL_ERROR, 'NET-0000'),
    });
  let stream = open();
  let sequence = 0;
  send({
    type: 'Metadata',
    request_id: randomUUID(),
    model_name: model,
    model_version: 'audiosim',
    model_uuid: randomUUID(),
  });

  const onMessage = (bytes: Buffer) => {
    const message = parseMessage(bytes, input, WHAT);
    if (message.type === 'Speak') {
      stream.text += message.text;
      stream.speakSentences();
    } else if (message.type === 'Flush') {
      stream.endReply(() => send({ type: 'Flushed', sequence_id: sequence++ }));
    } else if (message.type === 'Clear') {
      stream.cancel();
      stream = open();
      send({ type: 'Cleared', sequence_id: sequence++ });
    } else {
      stream.endReply(() => peer.close(1000));
    }
  };
  return { onMessage, onClose: () => stream.cancel() };
};
