import type { HostedCall } from '../contracts/agent.ts';
import type { ChatAnswer, ChatRequest } from '../contracts/chat.ts';

/** What the sessions of one call share. */
export interface Context
  extends Pick<HostedCall, 'clock' | 'trace' | 'parts' | 'scenario' | 'plan' | 'fail'> {
  chat(request: ChatRequest): Promise<ChatAnswer>;
  /** Unique in the call, and the same in every run. */
  newId(prefix: string): string;
}
