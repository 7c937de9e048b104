import type { Samples } from '../clock/samples.ts';
import type { PartsPlan } from '../scenario/parts.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import type { ToolFailure } from './events.ts';
import type { Direction } from './frames.ts';
import type { RealtimeSettings, TurnSettings } from './turn-settings.ts';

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

export type UnmatchedSound =
  | { readonly sound: 'static' }
  /** Our voice, played `speed` times as fast as it was made. */
  | { readonly sound: 'wrong_rate'; readonly speed: number }
  /** Words that our voice made earlier in the call, played again. */
  | { readonly sound: 'repeat'; readonly text: string };

/** Where a line that is not in `turns` came from. */
export type LineOrigin = 'correction' | 'answer' | 'model';

export type CallerFault = 'invented' | 'accepted' | 'loop' | 'role' | 'unspeakable';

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
  /** The agent's settings, as far as they are known. For each, the last note that has it holds. */
  | { note: 'turn_taking'; minDelay?: Samples; maxDelay?: Samples; minWords?: number }
  /** What the agent's framework is set to do. The last note holds. */
  | { note: 'turn_settings'; settings: TurnSettings }
  /** At the hang-up the agent was still waiting for I/O that the virtual clock cannot see. */
  | { note: 'io_pending'; what: string }
  /** `what` is the agent's, such as `STT deepgram.STT`, and `by` stood in for it. Each is listed once in the result. */
  | { note: 'replaced'; what: string; by: string; why?: string }
  | { note: 'warning'; text: string }
  /** Tools that some agent of the call has. */
  | { note: 'tools_known'; names: readonly string[] }
  /** The JSON Schema of the arguments of some of those tools, by name. */
  | { note: 'tool_schemas'; schemas: Readonly<Record<string, unknown>> }
  // The caller.
  /** A line that the caller means to say, with its checks. The call may end before it. */
  | { note: 'line_planned'; turn: number; script: Turn; origin?: LineOrigin }
  | { note: 'caller_facts'; facts: Readonly<Record<string, string>> }
  /** The agent said `as` where the caller had said the fact. */
  | { note: 'read_back_wrongly'; fact: string; as: string }
  /** The caller's model made up a line that was not fit to be spoken. */
  | { note: 'line_rejected'; turn: number; say: string; fault: CallerFault; why: string }
  /** The caller hung up short of its goal: by a fault of its model's, at a limit, or on an agent that repeats itself. */
  | { note: 'caller_stopped'; by: 'fault' | 'limit' | 'repetition'; why: string }
  /** From here on, an agent that ends the call is not wrong for that alone. */
  | { note: 'may_end' }
  | { note: 'call_started' }
  /** Written as the line starts. The span is that of its speech or sound, at the caller's mouth. */
  | ({ note: 'line'; turn: number; words: readonly (Span & { text: string })[] } & Span)
  /** Its `if` did not hold. */
  | { note: 'line_skipped'; turn: number }
  /** The anchor did not come within the timeout. The line is spoken all the same. */
  | { note: 'anchor_missed'; turn: number; waitedFor: string; timeout: Samples }
  /** The script is over, and the agent had not finished within the timeout. */
  | { note: 'gave_up'; timeout: Samples }
  /** The last line has been answered. What follows is only watched. */
  | { note: 'script_done' }
  /** Either side has ended the call. The agent is stopped next. */
  | { note: 'hung_up' }
  // The caller's ear.
  /** The agent could be heard. Written once it has fallen quiet; gaps under 150 ms are bridged. */
  | ({ note: 'audible' } & Span)
  /** The first sound of a stretch of speech was played out, before the outbound line. */
  | { note: 'playout_started'; start: Samples }
  /** `word_sent`: the word was there before an outbound line that has faults. */
  | ({ note: 'word_played' | 'word_sent'; speech: number; index: number; text: string } & Span)
  /** Before the line, some other sound stood where this word was due. */
  | { note: 'word_garbled'; speech: number; index: number }
  /** A stretch of the agent's audio, before the line, that held none of the words due. */
  | ({ note: 'audio_unmatched' } & UnmatchedSound & Span)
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
  /** The call runs in real time, where a busy machine can cost the ear a word. */
  | { note: 'real_time' }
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
  // The simulated realtime model.
  | { note: 'realtime_opened' }
  /** A session has been given its first audio, or such a session has closed. */
  | { note: 'realtime_listening'; isListening: boolean }
  /** The last note holds. */
  | { note: 'realtime_settings'; settings: RealtimeSettings }
  /** It reports this for the turn that it has just committed, though it understood something else. */
  | { note: 'realtime_transcript'; text: string }
  /** It sent these words of a speech, from word `from` on, in a reply that the agent must truncate. Their spans are in its audio. */
  | {
      note: 'realtime_spoke';
      item: string;
      speech: number;
      from: number;
      words: readonly (Span & { text: string })[];
    }
  /** How much of the reply's audio it keeps. Null where the agent deleted the reply. */
  | { note: 'realtime_truncated'; item: string; length: Samples | null }
  | { note: 'realtime_rejected'; cause: 'truncation' | 'vendor_error'; text: string }
  // The LLM and the voice.
  /** `onLatestTurn`: it answers the caller's latest words, and not a tool's result. */
  | { note: 'llm_started'; onLatestTurn?: true }
  | { note: 'llm_finished' }
  /** What the agent handed its LLM, scripted or real. `messages` leaves out the instructions. */
  | { note: 'llm_prompt'; instructions: string; tools: readonly string[]; messages: readonly PromptMessage[] }
  /** The scripted LLM had nothing to say, as its rule asks. */
  | { note: 'llm_silent' }
  /** It failed, as the scenario asks. */
  | { note: 'llm_failed'; midReply: boolean }
  /** The only rules that fitted a request call a tool that it did not offer. */
  | { note: 'tool_not_offered'; name: string }
  /** The agent, task or Flows node that has the call from now on. */
  | { note: 'step'; name: string }
  /** A wire has now said how a call failed that it had already reported. */
  | { note: 'tool_failed'; id: string; failure: ToolFailure }
  /** A tool's mock ended the call. */
  | { note: 'ended_by_mock' }
  | { note: 'speech_requested'; speech: number; text: string }
  | { note: 'speech_ready'; speech: number; fault?: 'silent' | 'fails' };
