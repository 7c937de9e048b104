import { z } from 'zod';
import { parseMessage, sendJson } from '../messages.ts';
import type { HttpProtocol, ResponseSink } from '../protocol.ts';
import { type Speech, synthesise } from '../speech.ts';
import { CODECS } from '../speech-formats.ts';
import { charactersOf, formatIn, noteRequest, WHAT } from './request.ts';

const request = z.looseObject({ text: z.string().max(40_000) });

export function errorBody(status: number, message: string): object {
  return { detail: { status: status < 500 ? 'invalid_request' : 'internal_error', message } };
}

function converting(send: (response: ResponseSink, speech: Speech, type: string) => void): HttpProtocol {
  return async ({ body, query }, response, backing) => {
    const { text, previous_text: _before, next_text: _after, ...fields } = parseMessage(body, request, WHAT);
    noteRequest(query, fields, backing);
    const format = formatIn(query);
    const speech = await synthesise(backing.tts, text, format);
    if ('failure' in speech) return sendJson(response, 500, errorBody(500, speech.failure));
    send(response, speech, CODECS[format.codec].type);
  };
}

export const convert = converting((response, { audio }, type) => {
  response.writeHead(200, { 'content-type': type });
  response.end(audio);
});

/** A stream has one such object a line. Some clients read no line of over 64 kB, so it is sent in chunks there. */
export const convertWithTimestamps = (isStreamed: boolean) =>
  converting((response, speech) => {
    const characters = charactersOf(speech);
    const alignment = {
      characters: characters.map(({ char }) => char),
      character_start_times_seconds: characters.map(({ start }) => start),
      character_end_times_seconds: characters.map(({ end }) => end),
    };
    response.writeHead(200, { 'content-type': 'application/json' });
    for (const [index, audio] of (isStreamed ? speech.chunks : [speech.audio]).entries()) {
      const times = index === 0 ? alignment : null;
      const line = { audio_base64: audio.toString('base64'), alignment: times, normalized_alignment: times };
      response.write(`${JSON.stringify(line)}\n`);
    }
    response.end();
  });
