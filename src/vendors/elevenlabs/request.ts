import { agentError } from '../../errors/errors.ts';
import { checkMessage, optionsIn, sampleRate } from '../messages.ts';
import type { Backing } from '../protocol.ts';
import type { Speech } from '../speech.ts';
import { type Codec, type SpeechFormat, unservedFormat } from '../speech-formats.ts';

export const WHAT = "ElevenLabs' stand-in";

const CODECS: Record<string, Codec> = { pcm: 'pcm', ulaw: 'mulaw', alaw: 'alaw', mp3: 'mp3', wav: 'wav' };

/** `output_format` is such as `pcm_16000` or `mp3_44100_128`. */
export function formatIn(query: URLSearchParams): SpeechFormat {
  const name = query.get('output_format') ?? 'mp3_44100_128';
  const [codec = '', rate] = name.split('_');
  if (!Object.hasOwn(CODECS, codec)) throw unservedFormat(name);
  return { codec: CODECS[codec]!, rateHz: checkMessage(rate, sampleRate, WHAT) };
}

/** Traces a request. `fields` are those that it has beside its query. */
export function noteRequest(query: URLSearchParams, fields: object, backing: Backing): void {
  const all: Record<string, unknown> = { ...optionsIn(query, []), ...fields };
  const { voice, model_id: model, language_code: language, ...options } = all;
  // What a variable that is not set becomes in an address.
  if (/^(None|undefined|null)$/.test(String(voice)))
    throw agentError(
      `the agent asked ${WHAT} for the voice ${String(voice)}, which ElevenLabs would not find`,
    );
  const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
  backing.onCalled({
    part: 'tts',
    model: textOf(model),
    voice: textOf(voice),
    language: textOf(language),
    options,
  });
}

/** In seconds. A word's letters share its time evenly, and the space after it lasts until the next. */
export function charactersOf({ words, seconds }: Speech): { char: string; start: number; end: number }[] {
  return words.flatMap(({ word, start, end }, index) => {
    const letters = Array.from(word);
    const at = (count: number) => start + ((end - start) * count) / letters.length;
    const space = { char: ' ', start: end, end: words[index + 1]?.start ?? seconds };
    return [...letters.map((char, count) => ({ char, start: at(count), end: at(count + 1) })), space];
  });
}
