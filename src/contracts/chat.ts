import type { Delivery, ToolCall, ToolOutcome } from './parts.ts';

/** One entry of what an agent hands its LLM, whatever its SDK or protocol. */
export interface ChatMessage {
  readonly role: 'system' | 'user' | 'assistant' | 'tool_call' | 'tool_result';
  /** For a tool, its arguments or its result, as written. */
  readonly text: string;
  /** The message's id, or for a tool the call's. */
  readonly id?: string;
  /** Whether it was said aloud, and not just put there by the agent. Absent where the SDK does not tell. */
  readonly spoken?: boolean;
  readonly tool?: string;
  /** What a `tool_result` stands for. Absent while the tool is still running. */
  readonly outcome?: ToolOutcome;
}

export interface CallerTurn {
  readonly id: string;
  /** Absent, it is the last user message of the first request that is made for this turn. */
  readonly heard?: string;
  readonly answered: boolean;
  /** Of the tools that were called for it, in order. */
  readonly outcomes: readonly (ToolOutcome | 'running' | 'cancelled')[];
}

export interface ChatRequest extends Delivery {
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly string[];
  /** Those that the agent would run though it does not offer them. */
  readonly unlistedTools?: readonly string[] | 'any';
  /** In OpenAI's terms, such as `none`. */
  readonly toolChoice?: unknown;
  /** The JSON Schema of each tool's arguments. Needed only where a call is forced. */
  readonly toolSchemas?: Readonly<Record<string, unknown>>;
  /** The JSON Schema that the answer's text must fit. */
  readonly schema?: unknown;
  /** The SDK shows that the answer is not for the caller. */
  readonly isSide?: boolean;
  /** The protocol has no system role inside the chat, so a user message may be the agent's own. */
  readonly hasPromptsAsUser?: boolean;
  /** The marks that a reply must open with: that of a finished turn, then those of an unfinished one. */
  readonly turnMarkers?: readonly string[];
  /** From an SDK that marks the caller's turns beside its chat, and not in it. */
  readonly turns?: readonly CallerTurn[];
  readonly signal: AbortSignal;
}

export type Prompt = Pick<ChatRequest, 'messages' | 'tools'>;

export interface ChatAnswer {
  /** All that `onText` was given. */
  readonly text: string;
  readonly call?: ToolCall & { readonly id: string };
  /** The id of the turn that it replies to, if any. */
  readonly turn?: string;
  /** The id of the turn that the call's outcome belongs to. It is a new one if the agent asked of its own accord. */
  readonly run?: string;
  /** The LLM failed after `text`, as the scenario asked. */
  readonly failure?: string;
}
