import { fromMs, type Samples, toMs } from '../clock/samples.ts';
import type { ChatMessage } from '../contracts/chat.ts';
import type { ToolOutcome } from '../contracts/parts.ts';
import type { TimedWord } from '../contracts/speech.ts';
import { attempt } from '../errors/errors.ts';
import { joinWords } from '../text/words.ts';
import type { SessionEvent } from '../trace/events.ts';
import type { Recorder } from '../trace/recorder.ts';
import type { Item } from './messages.ts';
import { cannotAdd, NOT_AUDIO, noSuchCall, noSuchItem, pastTheEnd, type Rejection } from './rejections.ts';

/** An item as the model holds it. */
export interface HeldItem extends Omit<Item, 'text' | 'tool'> {
  text: string;
  tool?: string | undefined;
  spoken?: boolean;
  outcome?: ToolOutcome;
  /** Of a reply, as far as it has been sent. */
  audio?: { length: Samples; words: TimedWord[] };
}

/** What the model remembers of a session, which the agent may edit. */
export class Conversation {
  readonly #trace: Recorder;
  readonly #items: HeldItem[] = [];
  /** The place in the trace at which the model made each call. */
  readonly #calledAt = new Map<string, number>();

  constructor(trace: Recorder) {
    this.#trace = trace;
  }

  get(id: string): HeldItem | undefined {
    return this.#items.find((item) => item.id === id);
  }

  before(id: string): string | null {
    return this.#items[this.#items.findIndex((item) => item.id === id) - 1]?.id ?? null;
  }

  /** Whether the model made this call in this session, which may also hold those of an earlier one. */
  isOwnCall(callId: string): boolean {
    return this.#calledAt.has(callId);
  }

  /** Whether this holds words of the caller's, spoken or typed. */
  wasSaid(text: string): boolean {
    return this.#events().some(
      (event) =>
        isOfCaller(event) &&
        'transcript' in event &&
        event.transcript !== '' &&
        text.startsWith(event.transcript),
    );
  }

  /** Adds an item of the model's own, and gives the one before it. */
  append(item: HeldItem): string | null {
    if (item.role === 'tool_call') this.#calledAt.set(item.callId!, this.#trace.entries.length);
    this.#items.push(item);
    return this.before(item.id);
  }

  add(item: Item, after: string | null | undefined): Rejection | undefined {
    if (this.get(item.id))
      return cannotAdd('item_create_duplicate_item_id', `an item with id '${item.id}' already exists`);
    const place =
      after === undefined ? this.#items.length : this.#items.findIndex(({ id }) => id === after) + 1;
    if (after && place === 0)
      return cannotAdd('item_create_invalid_previous_item_id', `the item with id '${after}' does not exist`);
    const held: HeldItem = { ...item };
    if (item.role === 'tool_result') {
      const call = this.#items.find(({ role, callId }) => role === 'tool_call' && callId === item.callId);
      if (!call) return noSuchCall(item.callId ?? '');
      held.tool = call.tool;
    }
    // Until the caller has said something, a user's message is the agent's prompt to itself.
    if (item.role === 'user' && !this.#events().some(isOfCaller)) held.spoken = false;
    this.#items.splice(place, 0, held);
    return undefined;
  }

  remove(id: string): Rejection | undefined {
    const item = this.get(id);
    if (!item) return noSuchItem('delete', id);
    this.#items.splice(this.#items.indexOf(item), 1);
    if (item.audio) this.#trace.note({ note: 'realtime_truncated', item: id, length: null });
    return undefined;
  }

  truncate(id: string, audioMs: number): Rejection | undefined {
    const item = this.get(id);
    if (!item) return noSuchItem('truncate', id);
    if (!item.audio?.length) return NOT_AUDIO;
    // A client that rounds its count of samples up is not wrong.
    if (fromMs(audioMs - 1) >= item.audio.length) return pastTheEnd(toMs(item.audio.length), audioMs);
    const length = fromMs(audioMs);
    item.audio = { length, words: item.audio.words.filter(({ end }) => end <= length) };
    item.text = joinWords(item.audio.words.map(({ text }) => text));
    this.#trace.note({ note: 'realtime_truncated', item: id, length });
    return undefined;
  }

  /** As a chat, in which a call that has no result yet is marked as running. */
  messages(items: readonly HeldItem[] = this.#items): ChatMessage[] {
    const answered = new Set(items.flatMap(({ role, callId }) => (role === 'tool_result' ? callId : [])));
    return items.flatMap((item): ChatMessage[] => {
      const { role, text, id, callId, tool, spoken } = item;
      if (role === 'assistant' && !text) return [];
      const message = { role, text, id: callId ?? id, tool, spoken };
      if (role === 'tool_result') return [{ ...message, outcome: (item.outcome ??= this.#outcomeOf(item)) }];
      if (role !== 'tool_call' || answered.has(callId)) return [message];
      return [message, { role: 'tool_result', text: 'IN_PROGRESS', id: callId, tool }];
    });
  }

  /** The model gets only a text, in each SDK's own form. A tool that ran here has told the trace more. */
  #outcomeOf({ callId, tool, text }: HeldItem): ToolOutcome {
    const since = this.#events(this.#calledAt.get(callId!) ?? Infinity);
    const started = since
      .filter((event) => event.event === 'tool_execution_started')
      .find(({ name }) => name === tool);
    const ended = since
      .filter((event) => event.event === 'tool_execution_completed')
      .find(({ call_id: id }) => id === started?.call_id);
    if (ended) return ended.error === undefined ? { result: ended.result } : { error: ended.error };
    return { result: attempt((): unknown => JSON.parse(text)) ?? (text || null) };
  }

  #events(from = 0): SessionEvent[] {
    return this.#trace.entries.slice(from).flatMap((entry) => (entry.kind === 'event' ? entry.event : []));
  }
}

function isOfCaller(event: SessionEvent): boolean {
  return (
    ['turn_committed', 'dtmf_received'].includes(event.event) || ('role' in event && event.role === 'user')
  );
}
