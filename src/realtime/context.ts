import type { HostedCall } from '../contracts/agent.ts';
import type { ChatAnswer, ChatMessage, ChatRequest } from '../contracts/chat.ts';

export interface Chat {
  answer(request: ChatRequest): Promise<ChatAnswer>;
  /** Where only the model sees that a tool has ended. */
  noteResults?(messages: readonly ChatMessage[]): Promise<void>;
}

/** What the sessions of one call share. */
export interface Context
  extends Pick<HostedCall, 'clock' | 'trace' | 'parts' | 'scenario' | 'plan' | 'fail'> {
  readonly chat: Chat;
  /** Unique in the call, and the same in every run. */
  newId(prefix: string): string;
}
