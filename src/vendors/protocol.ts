import type { Clock } from '../clock/clock.ts';
import type { ChatAnswer, ChatRequest } from '../contracts/chat.ts';
import type { Recogniser, Voice } from '../contracts/parts.ts';
import type { Part } from '../scenario/parts.ts';
import type { VendorCall } from '../trace/events.ts';

/** What stands behind a protocol, which has no socket and no timer of its own. */
export interface Backing {
  readonly clock: Clock;
  /** `open` may throw, to turn the agent away with a reason. */
  readonly stt: Pick<Recogniser, 'open'>;
  readonly tts: Voice;
  chat(request: ChatRequest): Promise<ChatAnswer>;
  onCalled(called: Omit<VendorCall, 'vendor'>): void;
}

/** The agent's end of a stream of messages. */
export interface Peer {
  send(message: string): void;
  close(code: number, reason?: string): void;
}

/** Takes one stream. Whatever it or `onMessage` throws turns the agent away. */
export type StreamProtocol = (
  peer: Peer,
  query: URLSearchParams,
  backing: Backing,
) => { onMessage(bytes: Buffer, isBinary: boolean): void; onClose?(): void };

export interface ResponseSink {
  writeHead(status: number, headers: Record<string, string>): void;
  write(chunk: string): void;
  end(last?: string | Uint8Array): void;
}

/** Answers one POST. `signal` aborts when the agent gives up on it. */
export type PostProtocol = (
  request: { readonly body: Buffer; readonly signal: AbortSignal },
  response: ResponseSink,
  backing: Backing,
) => Promise<void>;

/** With neither protocol it has no stand-in, and can only be passed on. */
export interface Route {
  /** It is passed on to the vendor when the agent keeps this part. */
  readonly part: Part;
  readonly post?: PostProtocol;
  readonly stream?: StreamProtocol;
}

export type Env = Readonly<Record<string, string | undefined>>;

export interface Vendor {
  /** As the trace has it. */
  readonly name: string;
  /** The parts that it stands in for, each with how advice names its plugin, and what else that needs. */
  readonly plugins: Partial<Record<Part, { readonly name: string; readonly needs?: string }>>;
  /** What its paths start with on our port, before any `/v1`. */
  readonly prefix: string;
  readonly routes: Readonly<Record<string, Route>>;
  /** Of the vendors with this prefix, it gets the paths that none lists. They count as the LLM's. */
  readonly takesOtherPaths?: boolean;
  /** The variable that sends its plugins to us, and its value, in which HOST is our host and port. */
  readonly redirect: { readonly variable: string; readonly address: string };
  /** Where its plugins go by themselves, unless the user has set `variable`. */
  readonly real: { readonly address: string; readonly variable?: string };
  /** The variables that its plugins refuse to start without. */
  keys(env: Env): readonly string[];
  /** Any others that the redirect needs. */
  variables?(env: Env): Record<string, string>;
}
