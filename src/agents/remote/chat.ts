import { sleep } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { ToolOutcome } from '../../contracts/parts.ts';
import { configError } from '../../errors/errors.ts';
import { isMapping } from '../../scenario/merge.ts';
import { suggest } from '../../scenario/schema/values.ts';
import type { PromptMessage } from '../../trace/notes.ts';
import { toolResult } from '../../transports/tool-values.ts';
import type { ChatAnswer, ChatMessage, ChatRequest } from '../../vendors/backing.ts';
import type { EventDeduper } from './event-deduper.ts';

/** The wire's word that a tool has failed travels apart from the request that holds its text. */
const WIRE_LAG = fromMs(50);

type Stage = Pick<HostedCall, 'clock' | 'trace'> & {
  readonly scenario: Pick<HostedCall['scenario'], 'llm'>;
  readonly parts: Pick<HostedCall['parts'], 'llm'>;
};
type EventSink = Pick<
  EventDeduper,
  'callerHasBegun' | 'wireShows' | 'turnReachedLlm' | 'toolAskedFor' | 'toolAnswered' | 'outcomeOf'
>;

/** Finds the caller's turn and its tools' answers in a chat history, and asks the scripted LLM. */
export class Chat {
  readonly #call: Stage;
  readonly #events: EventSink;
  /** User messages that the agent wrote itself. */
  readonly #prompts = new Set<string>();
  /** The replies that closed a turn, as against what was said on the way to a tool. */
  readonly #answers = new Set<string>();
  /** What was heard, by the id of each tool call that it led to. */
  readonly #causes = new Map<string, string>();
  #turns: readonly string[] = [];

  constructor(call: Stage, events: EventSink) {
    this.#call = call;
    this.#events = events;
  }

  async answer({ messages, tools, mayCallTools, signal }: ChatRequest): Promise<ChatAnswer> {
    const { trace, parts } = this.#call;
    trace.note({ note: 'llm_prompt', tools, ...promptOf(messages) });
    const outcomes = await this.#readOutcomes(messages);
    this.#noteTurns(messages);

    const at = messages.findLastIndex(({ role }) => role === 'user');
    const heard = messages[at]?.text;
    const since = messages.slice(at + 1);
    const isAnswered = since.some(({ role, text }) => role === 'assistant' && this.#answers.has(text.trim()));
    if (heard === undefined || this.#prompts.has(heard) || isAnswered) return this.#greet();
    const own = since.flatMap(({ callId }) =>
      callId && this.#causes.get(callId) === heard ? [outcomes.get(callId)] : [],
    );
    if (!own.every((outcome) => outcome !== undefined)) return { text: '' };

    const { text, call } = await parts.llm.respond({ heard, outcomes: own });
    if (!call && text) this.#answers.add(text.trim());
    if (!call || !mayCallTools || signal.aborted) return { text };
    if (!tools.includes(call.name)) {
      const advice = tools.length > 0 ? suggest(call.name, tools) : 'it has no tools at all';
      throw configError(
        `llm.rules calls ${call.name}, which is not a tool of the agent that is speaking: ${advice}`,
      );
    }
    const id = `call_${this.#causes.size + 1}`;
    this.#causes.set(id, heard);
    this.#events.toolAskedFor(id, call);
    return { text, call: { ...call, id } };
  }

  /** No turn is waiting: the agent asks for a reply of its own accord. */
  async #greet(): Promise<ChatAnswer> {
    const { clock, trace, scenario, parts } = this.#call;
    const { greeting } = parts.llm;
    if (!greeting || scenario.llm === 'own') return { text: '' };
    trace.note({ note: 'llm_started' });
    await sleep(clock, scenario.llm.think);
    trace.note({ note: 'llm_finished' });
    trace.emit({ event: 'llm_text', text: greeting });
    return { text: greeting };
  }

  #noteTurns(messages: readonly ChatMessage[]): void {
    const texts = messages.filter(({ role }) => role === 'user').map(({ text }) => text);
    if (!this.#events.callerHasBegun) for (const text of texts) this.#prompts.add(text);
    const turns = texts.filter((text) => !this.#prompts.has(text));
    // An agent may trim the start of its history, so what is new follows the longest overlap.
    const before = this.#turns;
    const from = before.findIndex((_text, start) =>
      before.slice(start).every((text, index) => turns[index] === text),
    );
    for (const turn of turns.slice(from < 0 ? 0 : before.length - from)) this.#events.turnReachedLlm(turn);
    if (turns.length > 0) this.#turns = turns;
  }

  async #readOutcomes(messages: readonly ChatMessage[]): Promise<Map<string, ToolOutcome>> {
    const events = this.#events;
    const written = new Map(messages.flatMap(outcomeIn).filter(([id]) => this.#causes.has(id)));
    if (events.wireShows('tools') && [...written.keys()].some((id) => !events.outcomeOf(id)))
      await sleep(this.#call.clock, WIRE_LAG);
    for (const [id, outcome] of written) {
      if (!events.wireShows('tools')) events.toolAnswered(id, outcome);
      const reported = events.outcomeOf(id);
      if (reported && 'error' in reported) written.set(id, reported);
    }
    return written;
  }
}

/** The words in capitals, and the envelope of a tool that runs in the background, are Pipecat's. */
function outcomeIn({ role, text, callId }: ChatMessage): [string, ToolOutcome][] {
  if (role === 'user' || role === 'assistant') return [];
  const value = toolResult(text);
  if (isMapping(value) && value.type === 'async_tool') {
    const { status, result, tool_call_id: id } = value;
    const isDone = status === 'finished' && typeof id === 'string' && typeof result === 'string';
    return isDone ? outcomeIn({ role: 'tool', text: result, callId: id, calls: [] }) : [];
  }
  if (callId === undefined || text === 'IN_PROGRESS') return [];
  if (/^CANCELLED($|:)/.test(text)) return [[callId, { error: 'the tool was cancelled' }]];
  return [[callId, { result: text === 'COMPLETED' || text === '' ? null : value }]];
}

function promptOf(messages: readonly ChatMessage[]): { instructions: string; messages: PromptMessage[] } {
  const hasInstructions = messages[0]?.role === 'system';
  let tool = '';
  return {
    instructions: hasInstructions ? messages[0]!.text : '',
    messages: messages.slice(hasInstructions ? 1 : 0).flatMap(({ role, text, calls }): PromptMessage[] => {
      tool = calls.at(-1)?.name ?? tool;
      if (role === 'tool') return [{ role: 'tool_result', text: `${tool} ${text}` }];
      return [
        ...(text ? [{ role, text }] : []),
        ...calls.map(({ name, json }) => ({ role: 'tool_call' as const, text: `${name} ${json}` })),
      ];
    }),
  };
}
