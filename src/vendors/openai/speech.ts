import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { messageOf } from '../../errors/errors.ts';
import { toBytes } from '../../pcm/frames.ts';
import { encodeWav } from '../../pcm/write-wav.ts';
import type { HttpProtocol } from '../protocol.ts';
import { openEvents, parseMessage, sendError } from '../messages.ts';
import { speechAt } from '../speech.ts';

const SPEECH_RATE_HZ = 24_000;

const request = z.looseObject({
  model: z.string(),
  // OpenAI's own limit.
  input: z.string().max(4096),
  voice: z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]),
  response_format: z.string().default('mp3'),
  stream_format: z.string().nullish(),
});

/** OpenAI's `/v1/audio/speech`. A request for a compressed format gets a WAV, labelled as one. */
export const audioSpeech: HttpProtocol = async ({ body }, response, backing) => {
  const { model, input, voice, ...options } = parseMessage(body, request, 'the stand-in voice');
  backing.onCalled({ part: 'tts', model, voice, options });
  let pcm: Int16Array;
  try {
    ({ pcm } = await speechAt(backing.tts, input, SPEECH_RATE_HZ));
  } catch (error) {
    return sendError(response, 500, messageOf(error));
  }
  const headers = { 'x-request-id': `req_${randomUUID()}` };
  const isRaw = options.response_format === 'pcm';
  const bytes = isRaw ? toBytes(pcm) : encodeWav([pcm], SPEECH_RATE_HZ);
  // Events cannot say that their format is not the one that was asked for.
  if (options.stream_format === 'sse' && (isRaw || options.response_format === 'wav')) {
    const delta = { type: 'speech.audio.delta', audio: Buffer.from(bytes).toString('base64') };
    const done = { type: 'speech.audio.done', usage: { input_tokens: 0, output_tokens: 0, total_tokens: 0 } };
    return openEvents(response, headers).send(delta, done).end();
  }
  response.writeHead(200, { ...headers, 'content-type': isRaw ? 'audio/pcm' : 'audio/wav' });
  response.end(bytes);
};
