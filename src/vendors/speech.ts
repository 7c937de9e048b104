import { fromMs, toMs } from '../clock/samples.ts';
import type { Voice } from '../contracts/parts.ts';
import { messageOf } from '../errors/errors.ts';
import { concat, RATE_HZ } from '../pcm/frames.ts';
import { resample } from '../pcm/resample.ts';
import { problemIn } from './messages.ts';
import type { Backing } from './protocol.ts';
import { CODECS, type SpeechFormat } from './speech-formats.ts';

/** Vendors end on silence, and agents count on it: their resamplers and chunkers hold back the last samples. */
const TAIL = fromMs(120);
/** Half a second of 16-bit audio at 24 kHz, and a whole number of samples in any format. */
const CHUNK_BYTES = 24_000;
/** SSML and its like, which say how to speak and are not spoken. */
const MARKUP = /<\/?(?:speak|spell|emotion|break|volume|speed|phoneme|prosody)\b[^>]*>/gi;
const WHOLE_SENTENCES = /^.*[.!?…。]["')\]]*(?:\s+|(?<!\d\.)$)/s;

export interface Speech {
  readonly audio: Buffer;
  /** The same audio, as a stream sends it. */
  readonly chunks: readonly Buffer[];
  /** In seconds from the start of this audio. */
  readonly words: readonly { readonly word: string; readonly start: number; readonly end: number }[];
  readonly seconds: number;
}

export async function speechAt(voice: Voice, text: string, rateHz: number) {
  const { pcm, words } = await voice.say(text.trim());
  return { pcm: resample(concat([pcm, new Int16Array(TAIL)]), RATE_HZ, rateHz), words };
}

/** `failure` is the voice's, such as one that the scenario asked for. The vendor would answer with a server error. */
export async function synthesise(
  voice: Voice,
  text: string,
  { codec, rateHz }: SpeechFormat,
): Promise<Speech | { failure: string }> {
  const said = await speechAt(voice, text.replace(MARKUP, ' '), rateHz).catch(messageOf);
  if (typeof said === 'string') return { failure: said };
  const audio = Buffer.from(await CODECS[codec].encode(said.pcm, rateHz));
  return {
    audio,
    chunks: Array.from({ length: Math.ceil(audio.length / CHUNK_BYTES) }, (_, index) =>
      audio.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
    ),
    words: said.words.map(({ text: word, start, end }) => ({
      word,
      start: toMs(start) / 1000,
      end: toMs(end) / 1000,
    })),
    seconds: said.pcm.length / rateHz,
  };
}

export interface SpeechListener {
  /** `offset` is how many seconds of this reply came before it. */
  onSpeech(speech: Speech, offset: number): void;
  onFailure(message: string): void;
}

/** Text in, speech out, in order. The protocol says when the text that has gathered is spoken. */
export class SpeechStream {
  /** Written, and not yet spoken. */
  text = '';
  readonly #backing: Backing;
  readonly #format: SpeechFormat;
  readonly #listener: SpeechListener;
  #inOrder = Promise.resolve();
  #offset = 0;
  #isCancelled = false;

  constructor(backing: Backing, format: SpeechFormat, listener: SpeechListener) {
    this.#backing = backing;
    this.#format = format;
    this.#listener = listener;
  }

  /** The first `length` characters. Every piece is made at once, so that `tts.latency` is paid once for a reply. */
  speak(length = this.text.length): void {
    const text = this.text.slice(0, length);
    this.text = this.text.slice(length);
    if (text.replace(MARKUP, '').trim() === '') return;
    const making = synthesise(this.#backing.tts, text, this.#format);
    // Its rejection is met in turn, unless the stream is cancelled first.
    making.catch(() => {});
    this.afterwards(async () => {
      const speech = await making;
      if (this.#isCancelled) return;
      if ('failure' in speech) return this.#listener.onFailure(speech.failure);
      this.#listener.onSpeech(speech, this.#offset);
      this.#offset += speech.seconds;
    });
  }

  speakSentences(): void {
    this.speak(WHOLE_SENTENCES.exec(this.text)?.[0].length ?? 0);
  }

  /** Runs once all that was spoken so far has been sent. */
  afterwards(step: () => void | Promise<void>): void {
    this.#inOrder = this.#inOrder
      .then(() => (this.#isCancelled ? undefined : step()))
      .catch((error) => this.#backing.onProblem(problemIn(error)));
  }

  /** Speaks the rest. What is written next is another reply. */
  endReply(onDone: () => void): void {
    this.speak();
    this.afterwards(() => {
      this.#offset = 0;
      onDone();
    });
  }

  cancel(): void {
    this.#isCancelled = true;
  }
}
