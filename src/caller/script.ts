import type { Samples } from '../clock/samples.ts';
import type { Utterance } from '../contracts/speech.ts';
import { allowsNoTurn } from '../scenario/schema/expect.ts';
import type { Turn } from '../scenario/schema/turn.ts';

/** A line of the script, ready to be played. Times count from its own start. */
export interface RenderedTurn {
  /** From 1. */
  readonly turn: number;
  readonly line: Turn;
  /** Its audio, which may be empty or hold no words. */
  readonly utterance: Utterance;
  readonly length: Samples;
  /** It was made up in the call, when its anchor had come or been given up on. */
  readonly isUnscripted?: true;
  /** Keys that are sent as events. */
  readonly presses: readonly { readonly digit: string; readonly start: Samples }[];
}

/** Whether the line gives the agent something to respond to. */
export function isPrompt({ line, utterance }: RenderedTurn): boolean {
  return utterance.words.length > 0 || line.dtmf !== undefined;
}

/** Whether the caller waits out its whole timeout for an answer to this line. */
export function callsForAnswer({ line, utterance }: RenderedTurn): boolean {
  const { turns, reply, barge_in } = line.expect;
  // An agent that commits nothing may still ask the caller to say it again.
  const goesUnanswered = allowsNoTurn(turns) && typeof reply !== 'object';
  return utterance.words.length > 0 && !goesUnanswered && barge_in !== 'continues' && barge_in !== 'resumes';
}
