// What a realtime session is told and what it tells, as plain data, whatever the vendor or the SDK.
import type { Samples } from '../clock/samples.ts';
import type { ChatMessage } from '../contracts/chat.ts';

/** How the model finds the caller's turns. */
export interface Detection {
  /** How long speech must last to count. */
  readonly onset: Samples;
  /** How much audio before the speech belongs to its turn. */
  readonly padding: Samples;
  readonly silence: Samples;
  /** False where the vendor does not publish its default, so that `silence` is our guess. */
  readonly isSilenceKnown: boolean;
  /** For a semantic VAD: how long it waits after words that seem unfinished. */
  readonly longestSilence?: Samples | undefined;
  /** How long after its reply it prompts a caller who says nothing. */
  readonly idleTimeout?: Samples | undefined;
  readonly responds: boolean;
  readonly interrupts: boolean;
}

export interface Settings {
  /** Whose options these are, for advice. */
  readonly api: 'openai' | 'gemini' | 'other';
  /** Null where the agent commits the turns. */
  readonly detection: Detection | null;
  readonly instructions: string;
  readonly tools: readonly string[];
  /** In OpenAI's chat terms. */
  readonly toolChoice: unknown;
  /** False for text alone. */
  readonly speaks: boolean;
  readonly transcribes: boolean;
  /** Whether it is the agent's job to say how much of a reply was played. */
  readonly isTruncatedByAgent: boolean;
  /** Whether a response lasts until its audio would have been played, and not just until it has been sent. */
  readonly awaitsPlayback: boolean;
}

export type Item = Omit<ChatMessage, 'outcome' | 'spoken' | 'id'> & {
  readonly id: string;
  readonly callId?: string;
};

export interface ResponseRequest
  extends Partial<Pick<Settings, 'instructions' | 'tools' | 'toolChoice' | 'speaks'>> {
  /** It says this, and does not think. */
  readonly text?: string;
  /** Comes back with `response_started`. */
  readonly tag?: unknown;
  /** It runs beside the conversation, on `input` if that is given, and is not added to it. */
  readonly aside?: { readonly input?: readonly Item[] | undefined };
  /** What to do about a response that is under way. Absent, the request is rejected. */
  readonly ifBusy?: 'wait' | 'replace';
}

export type Command =
  | { readonly kind: 'configure'; readonly settings: Partial<Settings> }
  | { readonly kind: 'commit' | 'clear' }
  /** Without `after` it goes last, and with null first. */
  | { readonly kind: 'add'; readonly item: Item; readonly after?: string | null | undefined }
  | { readonly kind: 'remove'; readonly item: string }
  | ({ readonly kind: 'respond' } & ResponseRequest)
  | { readonly kind: 'cancel'; readonly response?: string | undefined }
  | { readonly kind: 'truncate'; readonly item: string; readonly audioMs: number };

export type ResponseEnd =
  | { readonly status: 'completed' }
  | { readonly status: 'cancelled'; readonly by: 'caller' | 'agent' }
  | { readonly status: 'failed'; readonly message: string };

/** `previous` is the item before this one. Times count the audio that the session was given. */
export type RealtimeEvent =
  | { readonly kind: 'speech_started' | 'speech_stopped'; readonly item: string; readonly atMs: number }
  | { readonly kind: 'idle'; readonly item: string; readonly atMs: number }
  | { readonly kind: 'committed'; readonly item: string; readonly previous: string | null }
  | { readonly kind: 'transcribed'; readonly item: string; readonly text: string }
  | ({ readonly response: string } & ResponseEvent);

export type ResponseEvent =
  | {
      readonly kind: 'response_started';
      readonly tag?: unknown;
      readonly speaks: boolean;
      readonly isAside: boolean;
    }
  | { readonly kind: 'message_started'; readonly item: string; readonly previous: string | null }
  | { readonly kind: 'text'; readonly item: string; readonly text: string }
  | { readonly kind: 'audio'; readonly item: string; readonly pcm: Int16Array }
  | {
      readonly kind: 'message_done';
      readonly item: string;
      readonly text: string;
      readonly isWhole: boolean;
      readonly callFollows: boolean;
    }
  | {
      readonly kind: 'call';
      readonly item: string;
      readonly previous: string | null;
      readonly callId: string;
      readonly name: string;
      readonly arguments: string;
    }
  | ({ readonly kind: 'response_done' } & ResponseEnd);
