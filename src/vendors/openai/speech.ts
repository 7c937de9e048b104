import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { HttpProtocol } from '../protocol.ts';
import { openEvents, parseMessage, sendError } from '../messages.ts';
import { synthesise } from '../speech.ts';
import { CODECS, unservedFormat } from '../speech-formats.ts';

const SPEECH_RATE_HZ = 24_000;

const request = z.looseObject({
  model: z.string(),
  // OpenAI's own limit.
  input: z.string().max(4096),
  voice: z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]),
  response_format: z.string().default('mp3'),
  stream_format: z.string().nullish(),
});

/** OpenAI's `/v1/audio/speech`. Where a header can say so, a request for a compressed format gets a WAV. */
export const audioSpeech: HttpProtocol = async ({ body }, response, backing) => {
  const { model, input, voice, ...options } = parseMessage(body, request, 'the stand-in voice');
  backing.onCalled({ part: 'tts', model, voice, options });
  // The older models ignore it.
  const asEvents = options.stream_format === 'sse' && !model.startsWith('tts-1');
  const asked = options.response_format;
  const codec = asked === 'pcm' || (asked === 'mp3' && asEvents) ? asked : 'wav';
  if (asEvents && codec !== asked) throw unservedFormat(asked);
  const speech = await synthesise(backing.tts, input, { codec, rateHz: SPEECH_RATE_HZ });
  if ('failure' in speech) return sendError(response, 500, speech.failure);
  const headers = { 'x-request-id': `req_${randomUUID()}` };
  if (asEvents) {
    const deltas = speech.chunks.map((chunk) => ({
      type: 'speech.audio.delta',
      audio: chunk.toString('base64'),
    }));
    const done = { type: 'speech.audio.done', usage: { input_tokens: 0, output_tokens: 0, total_tokens: 0 } };
    return openEvents(response, { headers, endsOnDone: true })
      .send(...deltas, done)
      .end();
  }
  response.writeHead(200, { ...headers, 'content-type': CODECS[codec].type });
  response.end(speech.audio);
};
