import { type Clock, sleep } from '../../clock/clock.ts';
import { fromMs } from '../../clock/samples.ts';
import type { ChatAnswer, ChatMessage, ChatRequest } from '../../contracts/chat.ts';
import type { ToolOutcome } from '../../contracts/parts.ts';
import { Dialogue, type DialogueContext } from '../../llm-fake/dialogue.ts';
import { isMapping } from '../../scenario/merge.ts';
import { toolResult } from '../../transports/tool-values.ts';
import type { EventDeduper } from './event-deduper.ts';

/** The wire's word that a tool has failed travels apart from the request that holds its text. */
const WIRE_LAG = fromMs(50);
/** What stands in for a result, in Pipecat and in LiveKit. */
const STILL_RUNNING = /^(?:IN_PROGRESS|The tool call is still in progress\.)$/;

/** Adds to a remote agent's chat what its protocol leaves out, and traces the turns and tools that it shows. */
export class RemoteChat {
  readonly #clock: Clock;
  readonly #dialogue: Dialogue;
  /** Absent between calls, when there is nothing to trace. */
  readonly #events: EventDeduper | undefined;
  /** User messages that the agent wrote itself. */
  readonly #prompts = new Set<string>();
  readonly #callIds = new Set<string>();
  #turns: readonly string[] = [];

  constructor(context: DialogueContext, events?: EventDeduper) {
    this.#clock = context.clock;
    this.#dialogue = new Dialogue(context);
    this.#events = events;
  }

  async answer(request: ChatRequest): Promise<ChatAnswer> {
    if (this.#dialogue.isSide(request)) return this.#dialogue.answer({ ...request, isSide: true });
    const outcomes = await this.#readOutcomes(request.messages);
    this.#noteTurns(request);
    const messages = request.messages.map((message) => {
      if (message.role === 'tool_result') return { ...message, outcome: outcomes.get(message.id ?? '') };
      return message.role === 'user' && this.#prompts.has(message.text)
        ? { ...message, spoken: false }
        : message;
    });
    const answer = await this.#dialogue.answer({ ...request, messages });
    if (answer.call) {
      this.#callIds.add(answer.call.id);
      this.#events?.toolAskedFor(answer.call.id, answer.call);
    }
    return answer;
  }

  /** For a protocol in which results come apart from requests. */
  async noteResults(messages: readonly ChatMessage[]): Promise<void> {
    await this.#readOutcomes(messages);
  }

  #noteTurns({ messages, hasPromptsAsUser }: ChatRequest): void {
    const texts = messages.filter(({ role }) => role === 'user').map(({ text }) => text);
    if (this.#events?.callerHasBegun === false) for (const text of texts) this.#prompts.add(text);
    for (const text of hasPromptsAsUser ? texts : [])
      if (this.#events?.mayBeCallers(text) === false) this.#prompts.add(text);
    const turns = texts.filter((text) => !this.#prompts.has(text));
    // An agent may trim the start of its history, so what is new follows the longest overlap.
    const before = this.#turns;
    const from = before.findIndex((_text, start) =>
      before.slice(start).every((text, index) => turns[index] === text),
    );
    for (const turn of turns.slice(from < 0 ? 0 : before.length - from)) this.#events?.turnReachedLlm(turn);
    if (turns.length > 0) this.#turns = turns;
  }

  async #readOutcomes(messages: readonly ChatMessage[]): Promise<Map<string, ToolOutcome>> {
    const events = this.#events;
    const written = new Map(messages.flatMap(outcomeIn).filter(([id]) => this.#callIds.has(id)));
    if (!events) return written;
    if (events.wireShows('tools') && [...written.keys()].some((id) => !events.outcomeOf(id)))
      await sleep(this.#clock, WIRE_LAG);
    for (const [id, outcome] of written) {
      if (!events.wireShows('tools')) events.toolAnswered(id, outcome);
      const reported = events.outcomeOf(id);
      if (reported && 'error' in reported) written.set(id, reported);
    }
    return written;
  }
}

/** The words in capitals, and the envelope of a tool that runs in the background, are Pipecat's. */
function outcomeIn({ role, text, id: callId }: ChatMessage): [string, ToolOutcome][] {
  if (role !== 'tool_result' && role !== 'system') return [];
  const value = toolResult(text);
  if (isMapping(value) && value.type === 'async_tool') {
    const { status, result, tool_call_id: id } = value;
    const isDone = status === 'finished' && typeof id === 'string' && typeof result === 'string';
    return isDone ? outcomeIn({ role: 'tool_result', text: result, id }) : [];
  }
  if (callId === undefined || STILL_RUNNING.test(text)) return [];
  if (/^CANCELLED($|:)/.test(text)) return [[callId, { error: 'the tool was cancelled' }]];
  return [[callId, { result: text === 'COMPLETED' || text === '' ? null : value }]];
}
