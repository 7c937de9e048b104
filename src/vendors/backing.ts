import type { Recogniser, ToolCall, Voice } from '../contracts/parts.ts';
import type { VendorCall } from '../trace/events.ts';

export type Vendor = VendorCall['vendor'];
export type Part = VendorCall['part'];

export const PARTS: readonly Part[] = ['stt', 'llm', 'tts'];

export interface ChatMessage {
  readonly role: 'system' | 'user' | 'assistant' | 'tool';
  readonly text: string;
  /** The tools that an assistant message called, with their arguments as written. */
  readonly calls: readonly { readonly name: string; readonly json: string }[];
  /** The call that a tool message answers. */
  readonly callId: string | undefined;
}

export interface ChatRequest {
  readonly messages: readonly ChatMessage[];
  readonly tools: readonly string[];
  readonly mayCallTools: boolean;
  /** Aborts when the agent gives up on the answer. */
  readonly signal: AbortSignal;
}

export interface ChatAnswer {
  readonly text: string;
  readonly call?: ToolCall & { readonly id: string };
}

/** What stands behind the vendors' protocols. */
export interface Backing {
  /** `open` may throw, to turn the agent away with a reason. */
  readonly stt: Pick<Recogniser, 'open'>;
  readonly tts: Voice;
  chat(request: ChatRequest): Promise<ChatAnswer>;
  /** Where to pass a request on, for a part that the agent keeps as its own. */
  upstream(vendor: Vendor, part: Part): string | undefined;
  onCalled(called: VendorCall): void;
  /** The agent broke a protocol, or asked for what no stand-in can give. */
  onProblem(error: unknown): void;
}
