import { sleep } from '../clock/clock.ts';
import { fromMs, type Samples } from '../clock/samples.ts';
import type { ChatAnswer, ChatRequest } from '../contracts/chat.ts';
import type { Utterance } from '../contracts/speech.ts';
import { AudiosimError, messageOf } from '../errors/errors.ts';
import { concat } from '../pcm/frames.ts';
import { cutAtWords, endsSentence } from '../text/words.ts';
import type { Context } from './context.ts';
import type { Conversation, HeldItem } from './conversation.ts';
import type { ResponseEnd, ResponseEvent, Settings } from './messages.ts';

const CHUNK = fromMs(200);
/** How many times faster than it plays the audio is sent. Vendors publish no figure, but all run well ahead. */
const SPEED = 4;
/** Vendors end on silence, and agents count on it: their resamplers and chunkers hold back the last samples. */
const TAIL = new Int16Array(fromMs(120));

/** One response of the model: its words, their audio, and then its tool call. */
export class Response {
  readonly id: string;
  /** When its audio would end, if it were played as it came. */
  playsUntil: Samples = 0;
  readonly #context: Context;
  readonly #settings: Settings;
  /** Absent for a response that is not added to it. */
  readonly #conversation: Conversation | undefined;
  readonly #emit: (event: ResponseEvent) => void;
  readonly #over = new AbortController();
  #message: HeldItem | undefined;
  #sentence = '';
  #speaking: Promise<void> = Promise.resolve();

  constructor(
    context: Context,
    settings: Settings,
    conversation: Conversation | undefined,
    emit: (event: ResponseEvent) => void,
  ) {
    this.id = context.newId('resp');
    this.#context = context;
    this.#settings = settings;
    this.#conversation = conversation;
    this.#emit = emit;
  }

  get #isOver(): boolean {
    return this.#over.signal.aborted;
  }

  /** Answers a chat, or says a text as it is. */
  async run(request: Omit<ChatRequest, 'signal'> | string): Promise<void> {
    if (this.#isOver) return;
    const { clock } = this.#context;
    const onText = (text: string) => this.#onText(text);
    if (typeof request === 'string') onText(request);
    const { call, failure }: Partial<ChatAnswer> =
      typeof request === 'string'
        ? {}
        : await this.#context.chat.answer({ ...request, onText, signal: this.#over.signal });
    this.#speakSentence(TAIL);
    await this.#speaking;
    if (failure) return this.end({ status: 'failed', message: failure });
    if (this.#isOver) return;
    this.#endMessage(true, call !== undefined);
    if (call) this.#call(call);
    else if (this.#settings.awaitsPlayback) await sleep(clock, this.playsUntil - clock.now());
    this.end({ status: 'completed' });
  }

  end(how: ResponseEnd): void {
    if (this.#isOver) return;
    this.#over.abort();
    this.#endMessage(false);
    this.#emit({ kind: 'response_done', ...how });
  }

  #onText(text: string): void {
    if (this.#isOver) return;
    if (!this.#message) {
      const id = this.#context.newId('item');
      this.#message = { id, role: 'assistant', text: '', spoken: true };
      const previous = this.#conversation?.append(this.#message) ?? null;
      this.#emit({ kind: 'message_started', item: id, previous });
    }
    if (!this.#settings.speaks) return this.#sendText(text);
    if (endsSentence(this.#sentence)) this.#speakSentence(new Int16Array(0));
    this.#sentence += text;
  }

  #sendText(text: string): void {
    const message = this.#message;
    if (!message || !text) return;
    message.text += text;
    this.#emit({ kind: 'text', item: message.id, text });
  }

  #speakSentence(tail: Int16Array): void {
    const text = this.#sentence;
    this.#sentence = '';
    if (text.trim()) this.#speaking = this.#speaking.then(() => this.#speak(text, tail));
  }

  async #speak(text: string, tail: Int16Array): Promise<void> {
    if (this.#isOver) return;
    const { parts, trace, fail } = this.#context;
    try {
      const saying = parts.tts.say(text.trim());
      // The voice has just numbered this speech for the caller's ear.
      const asked = trace.entries.at(-1);
      const speech = asked?.kind === 'note' && 'speech' in asked.note ? asked.note.speech : 0;
      const { pcm, words } = await saying;
      await this.#stream(text, { pcm: concat([pcm, tail]), words }, speech);
    } catch (error) {
      if (error instanceof AudiosimError) fail(error);
      this.end({ status: 'failed', message: messageOf(error) });
    }
  }

  /** Each word's text goes out with the start of its audio. */
  async #stream(text: string, { pcm, words }: Utterance, speech: number): Promise<void> {
    const { clock, trace } = this.#context;
    const message = this.#message;
    if (!message) return;
    const audio = (message.audio ??= { length: 0, words: [] });
    const offset = audio.length;
    const texts = cutAtWords(text);
    let next = 0;
    for (let at = 0; at < pcm.length && !this.#isOver; at += CHUNK) {
      const chunk = pcm.subarray(at, at + CHUNK);
      const isLast = at + CHUNK >= pcm.length;
      const from = next;
      while (next < words.length && (isLast || words[next]!.start < at + CHUNK)) next++;
      const sent = words
        .slice(from, next)
        .map((word) => ({ text: word.text, start: offset + word.start, end: offset + word.end }));
      // The agent may have truncated the item already, and then the model keeps no more of it.
      if (message.audio === audio) this.#sendText(texts.slice(from, isLast ? undefined : next).join(''));
      audio.length += chunk.length;
      audio.words.push(...sent);
      if (this.#conversation && this.#settings.isTruncatedByAgent && sent.length > 0)
        trace.note({ note: 'realtime_spoke', item: message.id, speech, from, words: sent });
      this.playsUntil = Math.max(this.playsUntil, clock.now()) + chunk.length;
      this.#emit({ kind: 'audio', item: message.id, pcm: chunk });
      if (!isLast) await sleep(clock, CHUNK / SPEED);
    }
  }

  #endMessage(isWhole: boolean, callFollows = false): void {
    const message = this.#message;
    this.#message = undefined;
    if (message)
      this.#emit({ kind: 'message_done', item: message.id, text: message.text, isWhole, callFollows });
  }

  #call({ id: callId, name, arguments: args }: NonNullable<ChatAnswer['call']>): void {
    const id = this.#context.newId('item');
    const text = JSON.stringify(args);
    const previous = this.#conversation?.append({ id, role: 'tool_call', text, callId, tool: name }) ?? null;
    this.#emit({ kind: 'call', item: id, previous, callId, name, arguments: text });
  }
}
