import type { HostedCall } from '../contracts/agent.ts';
import type { CallerTurn, ChatAnswer, ChatMessage, ChatRequest } from '../contracts/chat.ts';
import type { Llm } from '../contracts/parts.ts';
import { configError } from '../errors/errors.ts';
import type { PartsPlan } from '../scenario/parts.ts';
import { llm as llmSchema, type LlmSettings } from '../scenario/schema/llm.ts';
import { suggest } from '../scenario/schema/values.ts';
import { notePrompt } from './prompt.ts';
import { createLlm, think } from './scripted.ts';

export type DialogueContext = Pick<HostedCall, 'clock' | 'trace'> & { readonly plan: Pick<PartsPlan, 'llm'> };

const isUser = ({ role }: ChatMessage) => role === 'user';

/** The scripted LLM as every adapter and stand-in asks it: finds what a chat is waiting for, and answers that. */
export class Dialogue {
  readonly #context: DialogueContext;
  readonly #llm: Llm;
  readonly #settings: LlmSettings;
  /** The turn that each tool call was made for. A slow tool may answer after the next one. */
  readonly #turnOfCall = new Map<string, string>();
  readonly #heardInTurn = new Map<string, string>();
  /** The replies that closed a turn, as against what was said on the way to a tool. */
  readonly #closingReplies = new Set<string>();

  constructor(context: DialogueContext) {
    const { llm } = context.plan;
    this.#context = context;
    this.#settings = llm.kind === 'simulated' ? llm.settings : llmSchema.parse({});
    this.#llm = createLlm(this.#settings, context);
  }

  /** An SDK may ask twice, or throw an answer away, so only the request says what has been answered. */
  async answer(request: ChatRequest): Promise<ChatAnswer> {
    const { messages, toolChoice, signal } = request;
    notePrompt(this.#context.trace, request);
    const turn = pendingTurn(request.turns ?? this.#latestTurn(messages));
    if (!turn) return this.#greet();
    const heard = turn.heard ?? (this.#heardInTurn.get(turn.id) || messages.findLast(isUser)?.text || '');
    this.#heardInTurn.set(turn.id, heard);
    if (turn.outcomes.includes('running')) return { text: '' };

    const outcomes = turn.outcomes.filter((outcome) => typeof outcome === 'object');
    const { text, call } = await this.#llm.respond({ heard, outcomes });
    if (!call && text) this.#closingReplies.add(text.trim());
    if (!call || toolChoice === 'none' || signal.aborted) return { text, turn: turn.id };
    requireTool(call.name, request);
    const id = `call_${this.#turnOfCall.size + 1}`;
    this.#turnOfCall.set(id, turn.id);
    return { text, turn: turn.id, call: { ...call, id } };
  }

  /** No turn is waiting: the agent asks for a reply of its own accord. */
  async #greet(): Promise<ChatAnswer> {
    const text = this.#settings.greeting ?? '';
    if (text) await think(this.#settings, this.#context, () => ({ text }));
    return { text };
  }

  #latestTurn(messages: readonly ChatMessage[]): CallerTurn[] {
    const at = messages.findLastIndex(isUser);
    const asked = messages[at];
    if (!asked || asked.spoken === false) return [];
    const { text: heard, id = heard } = asked;
    const since = messages.slice(at + 1);
    const isOwnResult = (message: ChatMessage) =>
      message.role === 'tool_result' && this.#turnOfCall.get(message.id ?? '') === id;
    const isClosing = ({ role, spoken, text }: ChatMessage) =>
      role === 'assistant' && spoken === undefined && this.#closingReplies.has(text.trim());
    const spokeLast = since.findLastIndex(({ spoken }) => spoken) > since.findLastIndex(isOwnResult);
    const outcomes = since.filter(isOwnResult).map(({ outcome }) => outcome ?? 'running');
    return [{ id, heard, outcomes, answered: spokeLast || since.some(isClosing) }];
  }
}

/** The latest turn, or an earlier one whose slow tools have now answered. */
function pendingTurn(turns: readonly CallerTurn[]): CallerTurn | undefined {
  return turns.findLast(({ answered, outcomes }, index) => {
    const hasNews = outcomes.length > 0 && outcomes.every((outcome) => typeof outcome === 'object');
    return !answered && (index === turns.length - 1 || hasNews);
  });
}

function requireTool(name: string, { tools, unlistedTools = [] }: ChatRequest): void {
  if (unlistedTools === 'any') return;
  const known = [...new Set([...tools, ...unlistedTools])];
  if (known.includes(name)) return;
  const advice = known.length > 0 ? suggest(name, known) : 'it has no tools at all';
  throw configError(`llm.rules calls ${name}, which is not a tool of the agent that is speaking: ${advice}`);
}
