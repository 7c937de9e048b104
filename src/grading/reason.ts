import type { EditResult } from '../artifact/turn.ts';
import type { ToolFailure } from '../trace/events.ts';

/** Why a check failed, for programs. docs/checks.md lists them. */
export type Cause =
  | NonNullable<EditResult['cause']>
  | 'no_evidence'
  | 'misheard'
  | 'deaf'
  | 'no_final'
  | 'uncommitted'
  | 'vad'
  | 'pause'
  | 'stall'
  | 'merged'
  | 'unprompted'
  | 'slow'
  | 'interrupted'
  | 'talked_over'
  | 'min_words'
  | 'unanswered'
  | 'inaudible'
  | 'static'
  | 'garbled'
  | 'words_missing'
  | 'endless'
  | 'call_ended'
  | 'agent_error'
  | 'tool_failed'
  | `tool_${ToolFailure}`
  | 'not_offered'
  | 'wrong_call'
  | 'wrong_reply'
  | 'wrong_state'
  | 'keys'
  | 'handoffs'
  | 'truncation'
  | 'vendor_error'
  | 'unasked'
  | 'changed'
  | 'judge'
  | 'stuck'
  | 'scenario';

/** A cause, and the same in words with its figures. */
export interface Reason {
  readonly cause: Cause;
  readonly text: string;
}

export function because(cause: Cause, text: string): Reason {
  return { cause, text };
}

/** The same cause, said another way. */
export function reworded(reason: Reason | undefined, word: (text: string) => string): Reason | undefined {
  return reason && because(reason.cause, word(reason.text));
}

/** Several reasons as one, with the cause of the first. */
export function together(
  reasons: readonly (Reason | undefined)[],
  join = (texts: string[]) => texts.join('; '),
): Reason | undefined {
  const known = reasons.filter((reason) => reason !== undefined);
  return known[0] && because(known[0].cause, join(known.map(({ text }) => text)));
}
