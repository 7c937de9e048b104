import { sleep } from '../clock/clock.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Delivery, LlmReply } from '../contracts/parts.ts';
import type { LlmSettings, LlmTiming } from '../scenario/schema/llm.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import { cutAtWords } from '../text/words.ts';

export const SCRIPTED_FAILURE = 'the LLM failed (scripted)';

type Context = Pick<HostedCall, 'clock' | 'trace'>;

interface Purpose {
  /** The part of a text that is meant for the caller. */
  readonly said?: (text: string) => string;
  /** The caller's words, if this is the first step of the answer to them. */
  readonly newTurn?: string;
}

/** Takes a reply's time over it, fails where the scenario says so, and writes it to the trace. */
export class Deliverer {
  readonly #context: Context;
  readonly #settings: LlmSettings;
  #onLine: LlmTiming | undefined;
  #faults = 0;
  #lastTurn: string | undefined;

  constructor(settings: LlmSettings, context: Context) {
    this.#context = context;
    this.#settings = settings;
    const planned = new Map<number, Turn>();
    const take = (entry: Context['trace']['entries'][number]) => {
      const note = entry.kind === 'note' ? entry.note : undefined;
      if (note?.note === 'line_planned') planned.set(note.turn, note.script);
      if (note?.note !== 'line') return;
      const onLine = planned.get(note.turn)?.llm;
      if (!onLine && note.words.length === 0) return;
      this.#onLine = onLine;
      this.#faults = 0;
    };
    context.trace.entries.forEach(take);
    context.trace.onEntry(take);
  }

  /** A reply that fails holds the text that got out. */
  async deliver<Reply extends LlmReply>(
    compose: () => Reply,
    { onText, signal }: Delivery,
    { said = (text) => text, newTurn }: Purpose = {},
  ): Promise<Reply | { text: string; failure: string }> {
    const { clock, trace } = this.#context;
    const {
      think,
      pace = 0,
      stall = 0,
      fault,
      fault_after = 0,
      fault_times,
    } = { ...this.#settings, ...this.#onLine };
    // A retry has the same words. A guess that the agent threw away must not use up the faults.
    if (newTurn !== undefined && newTurn !== this.#lastTurn) this.#faults = 0;
    this.#lastTurn = newTurn ?? this.#lastTurn;
    const misbehaves = (fault || stall > 0) && this.#faults++ < (fault_times ?? Infinity);
    const fails = misbehaves && fault === 'fails';
    trace.note({ note: 'llm_started', ...(newTurn !== undefined && { onLatestTurn: true }) });
    await sleep(clock, think! + (misbehaves && fault_after === 0 ? stall : 0));
    const reply = compose();
    trace.note({ note: 'llm_finished' });

    const words = cutAtWords(reply.text);
    const sent = fails ? words.slice(0, fault_after) : words;
    const text = fails ? sent.join('') : reply.text;
    if (fails) trace.note({ note: 'llm_failed', midReply: said(text) !== '' });
    else if (!said(text).trim() && !reply.call) trace.note({ note: 'llm_silent' });
    if (said(text)) trace.emit({ event: 'llm_text', text: said(text) });

    const stallsAfter = misbehaves && stall > 0 ? Math.min(fault_after, sent.length) : 0;
    if (pace === 0 && stallsAfter === 0) {
      if (text) onText?.(text);
    } else {
      trace.note({ note: 'llm_started' });
      for (const [index, word] of sent.entries()) {
        if (signal?.aborted) break;
        onText?.(word);
        await sleep(clock, pace + (index + 1 === stallsAfter ? stall : 0));
      }
      trace.note({ note: 'llm_finished' });
    }
    return fails ? { text, failure: SCRIPTED_FAILURE } : reply;
  }
}
