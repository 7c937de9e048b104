import type { Samples } from '../clock/samples.ts';
import type { Utterance } from './speech.ts';

/** The fakes that an agent is handed. They keep the call's time and write to its trace themselves. */
export interface Parts {
  readonly stt: Recogniser;
  readonly tts: Voice;
  readonly llm: Llm;
  readonly tools: Tools;
  readonly vad: Vad;
}

export interface Recogniser {
  open(listener: (event: RecogniserEvent) => void): RecogniserStream;
  /** How likely it is that the turn is over, by the `end_of_turn` of the words recognised last. */
  endOfTurn(): number;
}

export interface RecogniserStream {
  /** `rateHz` defaults to 16,000. */
  push(pcm: Int16Array, rateHz?: number): void;
  /** Says that no more audio follows for now, and resolves when every final for it has been delivered. */
  flush(): Promise<void>;
  /** Drops whatever has not been delivered. */
  close(): void;
}

export type RecogniserEvent =
  | {
      readonly kind: 'interim' | 'final';
      readonly text: string;
      /** An interim that predicts the end of the turn. Any interim after it takes that back. */
      readonly isEager?: true;
      readonly language: string;
      /** Where the words lie in the audio that this stream was given. */
      readonly start: Samples;
      readonly end: Samples;
    }
  /** The stream is dead. Open another. */
  | { readonly kind: 'disconnected' };

export interface Voice {
  /** Takes `tts.latency`. Rejects when the scenario makes the voice fail. */
  say(text: string): Promise<Utterance>;
}

export interface ToolCall {
  readonly name: string;
  readonly arguments: Readonly<Record<string, unknown>>;
}

export type ToolOutcome = { readonly result: unknown } | { readonly error: string };

export interface Delivery {
  /** Gets the reply's text as it comes: whole, or word by word under `llm.pace`. */
  readonly onText?: (text: string) => void;
  /** Aborts when the agent gives up on the answer. */
  readonly signal?: AbortSignal;
}

export interface LlmRequest extends Delivery {
  /** The caller's latest turn. */
  readonly heard: string;
  /** What the tools that this turn asked for have answered so far, in order. */
  readonly outcomes?: readonly ToolOutcome[];
}

/** Text to say, a tool to call, or both. After a tool, ask again with its outcome. */
export interface LlmReply {
  readonly text: string;
  readonly call?: ToolCall;
}

export interface Llm {
  readonly greeting: string | undefined;
  /** Takes `llm.think`, and rejects under `llm.fault`. It is safe to ask twice. */
  respond(request: LlmRequest): Promise<LlmReply>;
}

export interface Tools {
  /** Whether the scenario mocks this tool, clears it with `null`, or does not name it. */
  status(name: string): 'mocked' | 'cleared' | 'unnamed';
  /** Runs the scenario's mock, or else `real`, and records the call. Rejects when the tool fails. `signal` cancels a mock. */
  call(call: ToolCall, real?: () => unknown, signal?: AbortSignal): Promise<unknown>;
}

/** `at` is when the speech really began or ended, in the audio that this stream was given. */
export interface VadEvent {
  readonly kind: 'speech_started' | 'speech_stopped';
  readonly at: Samples;
}

export interface VadStream {
  /** Takes 16 kHz audio. Events reach the listener during the push, or while the clock is held. */
  push(pcm: Int16Array): void;
  /** How much speech there has been since it last started, less any silence at its end. */
  readonly speechDuration: Samples;
  /** How long it has been since the last sound of speech. */
  readonly silenceDuration: Samples;
}

export interface Vad {
  /** `onset` and `silence` are how long speech or silence must last to count. */
  open(listener: (event: VadEvent) => void, options?: { onset?: Samples; silence?: Samples }): VadStream;
}
