import type { Samples } from '../clock/samples.ts';
import type { PartsPlan } from '../scenario/parts.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import type { Direction } from './frames.ts';

/** A stretch of the call. */
export interface Span {
  readonly start: Samples;
  readonly end: Samples;
}

/** Words `from` up to but not including `to`, as indexes into `splitWords` of a line. */
export interface WordRange {
  readonly turn: number;
  readonly from: number;
  readonly to: number;
}

export interface PromptMessage {
  readonly role: 'system' | 'user' | 'assistant' | 'tool_call' | 'tool_result';
  /** For a tool, its name and then its arguments or result. */
  readonly text: string;
}

/**
 * What the harness knows and the agent does not: the evidence for causes and timing. Notes are graded
 * but not stored. `turn` counts the script's lines from 1.
 */
export type Note =
  /** Who provides the STT and the TTS. `areHandedOver`: the agent was built around those that are ours. */
  | { note: 'parts'; stt: PartsPlan['stt']['kind']; tts: PartsPlan['tts']['kind']; areHandedOver: boolean }
  /** The agent's endpointing delays, as far as they are known. The last note holds. */
  | { note: 'turn_delays'; minDelay?: Samples | undefined; maxDelay?: Samples | undefined }
  /** At the hang-up the agent was still waiting for I/O that the virtual clock cannot see. */
  | { note: 'io_pending'; what: string }
  /** `what` is the agent's, such as `STT deepgram.STT`, and `by` stood in for it. Each is listed once in the result. */
  | { note: 'replaced'; what: string; by: string; why?: string }
  | { note: 'warning'; text: string }
  /** Tools that some agent of the call has. */
  | { note: 'tools_known'; names: readonly string[] }
  // The caller.
  /** A line that the caller means to say, with its checks. The call may end before it. */
  | { note: 'line_planned'; turn: number; script: Turn }
  | { note: 'call_started' }
  /** Written as the line starts. The span is that of its speech or sound, at the caller's mouth. */
  | ({ note: 'line'; turn: number; words: readonly (Span & { text: string })[] } & Span)
  /** Its `if` did not hold. */
  | { note: 'line_skipped'; turn: number }
  /** The anchor did not come within the timeout. The line is spoken all the same. */
  | { note: 'anchor_missed'; turn: number; waitedFor: string; timeout: Samples }
  // The caller's ear.
  /** The agent could be heard. Written once it has fallen quiet; gaps under 150 ms are bridged. */
  | ({ note: 'audible' } & Span)
  /** The first sound of a stretch of speech was played out, before the outbound line. */
  | { note: 'playout_started'; start: Samples }
  | ({ note: 'word_played'; speech: number; index: number; text: string } & Span)
  // The line. The span is in the sender's time; one without an end lasts the whole call.
  | ({ note: 'line_fault'; direction: Direction; cause: 'noise' | 'loss' | 'clipped' | 'rate' } & Span)
  | { note: 'line_delay'; direction: Direction; delay: Samples }
  /** `first` counts from the start of the call. */
  | {
      note: 'line_stalls';
      direction: Direction;
      first: Samples;
      every: Samples | undefined;
      duration: Samples;
    }
  | { note: 'line_echoes'; direction: Direction }
  // The recogniser.
  /** Written once, when it is first given audio. */
  | { note: 'audio_taken' }
  /** `silent`: the word's audio was absent, not garbled. A word that was never found has no note at all. */
  | { note: 'word_judged'; turn: number; index: number; heard: boolean; silent: boolean }
  /** `mishear` or `error_rate` turned these words into `text`. An empty range is an insertion. */
  | ({ note: 'misheard'; text: string } & WordRange)
  /** The scenario asked the recogniser to misbehave on this line. */
  | { note: 'recogniser_fault'; turn: number; fault: string }
  /** Written just before each final: the words that it stands for. */
  | { note: 'final_holds'; words: readonly WordRange[] }
  /** How many streams have words that they have yet to deliver. */
  | { note: 'recogniser_busy'; streams: number }
  // The LLM and the voice.
  | { note: 'llm_started' | 'llm_finished' }
  /** What the agent handed its LLM, scripted or real. `messages` leaves out the instructions. */
  | { note: 'llm_prompt'; instructions: string; tools: readonly string[]; messages: readonly PromptMessage[] }
  | { note: 'speech_requested'; speech: number; text: string }
  | { note: 'speech_ready'; speech: number; fault?: 'silent' | 'fails' };
