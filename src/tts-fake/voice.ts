import type { SpeechPart, TimedWord, Utterance } from '../contracts/speech.ts';
import { configError } from '../errors/errors.ts';
import { concat } from '../pcm/frames.ts';
import { splitWords } from '../text/words.ts';
import { cachedOnDisk } from './cache.ts';
import { fliteVersion } from './flite.ts';
import { RENDER_VERSION, render } from './render.ts';
import { tokensOf } from './tokens.ts';
import { MAX_RATE, MIN_RATE, VOICES, type VoiceName } from './voices.ts';

/** 64 MB: 35 minutes of speech. */
const MAX_REMEMBERED_SAMPLES = 32 * 1024 * 1024;

/** Least recently used first. */
const remembered = new Map<string, Utterance>();
let rememberedSamples = 0;

/** Says the text parts, each from its first voiced sample to its last, with exact silence for the pauses. */
export function speak(parts: readonly SpeechPart[], options: { voice: string; rate?: number }): Utterance {
  const { rate = 1 } = options;
  const voice = VOICES.find((name) => name === options.voice);
  if (!voice) throw configError(`there is no voice "${options.voice}": choose one of ${VOICES.join(', ')}`);
  if (!(rate >= MIN_RATE && rate <= MAX_RATE)) {
    throw configError(`the speaking rate must be from ${MIN_RATE} to ${MAX_RATE} (got ${rate})`);
  }

  return joinSpeech(parts.map((part) => (typeof part === 'string' ? recall(part, voice, rate) : part)));
}

/** One after another, with digital silence for the pauses. */
export function joinSpeech(parts: readonly (Utterance | Exclude<SpeechPart, string>)[]): Utterance {
  const chunks: Int16Array[] = [];
  const words: TimedWord[] = [];
  let at = 0;
  for (const part of parts) {
    const said = 'pause' in part ? { pcm: new Int16Array(part.pause), words: [] } : part;
    for (const { text, start, end } of said.words) words.push({ text, start: at + start, end: at + end });
    chunks.push(said.pcm);
    at += said.pcm.length;
  }
  return { pcm: concat(chunks), words };
}

function recall(text: string, voice: VoiceName, rate: number): Utterance {
  const key = `${voice} ${rate} ${text}`;
  let said = remembered.get(key);
  if (!said) {
    said = say(text, voice, rate);
    rememberedSamples += said.pcm.length;
  }
  remembered.delete(key);
  remembered.set(key, said);
  for (const [oldest, { pcm }] of remembered) {
    if (rememberedSamples <= MAX_REMEMBERED_SAMPLES) break;
    remembered.delete(oldest);
    rememberedSamples -= pcm.length;
  }
  return said;
}

function say(text: string, voice: VoiceName, rate: number): Utterance {
  const written = splitWords(text);
  const tokens = tokensOf(written);
  // Keyed on what is said rather than what is written, so a change in how numbers are read needs no new version.
  const key = JSON.stringify([RENDER_VERSION, fliteVersion(), voice, rate, written.length, tokens]);
  const { pcm, spans } = cachedOnDisk(key, () => render(tokens, written.length, voice, rate));
  return { pcm, words: spans.map(([start, end], i) => ({ text: written[i]!, start, end })) };
}
