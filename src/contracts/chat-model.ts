import type { z } from 'zod';

export interface Question<Answer> {
  readonly messages: readonly { readonly role: 'system' | 'user' | 'assistant'; readonly content: string }[];
  readonly shape: z.ZodType<Answer>;
  /** From 0. A later try is another request, at a higher temperature. */
  readonly attempt: number;
  readonly maxTokens: number;
  /** Why a well-formed answer will not do. After a few tries, the last is returned all the same. */
  readonly objection?: (answer: Answer) => string | undefined;
}

/** A real model that plays the caller or judges. It rejects only with an error that ends the case. */
export interface ChatModel {
  ask<Answer>(question: Question<Answer>): Promise<Answer>;
}

/** Why the clock stands still meanwhile. The model has a timeout of its own, so no watchdog counts this. */
export const CALLER_HOLD = "the caller's next line";
