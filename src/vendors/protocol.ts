import type { Clock } from '../clock/clock.ts';
import type { ChatAnswer, ChatRequest } from '../contracts/chat.ts';
import type { Recogniser, Voice } from '../contracts/parts.ts';
import type { PhoneCall } from '../contracts/transport.ts';
import type { RealtimeModel } from '../realtime/model.ts';
import type { Part } from '../scenario/parts.ts';
import type { VendorCall } from '../trace/events.ts';

/** What stands behind a protocol, which has no socket and no timer of its own. */
export interface Backing {
  readonly clock: Clock;
  /** `open` may throw, to turn the agent away with a reason. */
  readonly stt: Recogniser;
  readonly tts: Voice;
  chat(request: ChatRequest): Promise<ChatAnswer>;
  /** Throws between calls. */
  realtime(): RealtimeModel;
  onCalled(called: Omit<VendorCall, 'vendor'>): void;
  /** Ends the call with this error, for what a protocol has turned away in the vendor's own way. */
  onProblem(error: unknown): void;
  /** The agent was turned away from something that it may well do without. */
  onWarning(text: string): void;
  /** The call under way, if it came by phone. */
  phoneCall?(): PhoneCall | undefined;
}

/** The agent's end of a stream of messages. */
export interface Peer {
  send(message: string | Uint8Array): void;
  close(code: number, reason?: string): void;
}

/** Takes one stream. `query` also holds the names in its route's path. Whatever it or `onMessage` throws turns the agent away. */
export type StreamProtocol = (
  peer: Peer,
  query: URLSearchParams,
  backing: Backing,
) => {
  onMessage(bytes: Buffer, isBinary: boolean): void;
  /** Sends the vendor's error for what `onMessage` threw. The socket is closed next. */
  onRejected?(reason: string): void;
  onClose?(): void;
};

/** A speech-to-speech protocol needs no more than this, so it can also run with no server around it. */
export type RealtimeBacking = Pick<Backing, 'realtime' | 'onCalled'>;
export type RealtimeProtocol = (
  peer: Peer,
  query: URLSearchParams,
  backing: RealtimeBacking,
) => ReturnType<StreamProtocol>;

export interface ResponseSink {
  writeHead(status: number, headers: Record<string, string>): void;
  write(chunk: string | Uint8Array): void;
  end(last?: string | Uint8Array): void;
}

export interface HttpRequest {
  readonly body: Buffer;
  /** It also holds the names in its route's path. */
  readonly query: URLSearchParams;
  /** Aborts when the agent gives up on it. */
  readonly signal: AbortSignal;
}

/** Answers one request. Whatever it throws turns the agent away. */
export type HttpProtocol = (
  request: HttpRequest,
  response: ResponseSink,
  backing: Backing,
) => Promise<void> | void;

/** With no protocol it has no stand-in, and can only be passed on. */
export interface Route {
  /** It is passed on to the vendor when the agent keeps this part. */
  readonly part?: Part;
  readonly get?: HttpProtocol;
  readonly post?: HttpProtocol;
  readonly stream?: StreamProtocol;
  /** Where the query asks for another service at the same path. */
  otherFor?(query: URLSearchParams): Route | undefined;
  /** Its clients do without it, so turning them away is no problem. */
  readonly isOptional?: true;
}

export type Env = Readonly<Record<string, string | undefined>>;

export interface Vendor {
  /** As the trace has it. */
  readonly name: string;
  /** The parts that it stands in for, each with how advice names its plugin. A path that no route has counts as the first's. */
  readonly plugins: Partial<Record<Part, string>>;
  /** From `hosts.ts`. */
  readonly hosts: readonly string[];
  /** By path, less any `/v1` at its start. `{name}` takes one segment. */
  readonly routes: Readonly<Record<string, Route>>;
  /** For plugins that take their address from a variable, and so may be pointed at another host than the vendor's. */
  readonly address?: {
    readonly variable: string;
    /** Its value, in which HOST is our host and port. */
    readonly standIn: string;
    /** Where the plugins go when it is not set. */
    readonly real: string;
    /** Whether the variable is the vendor's own, so that the user may have set it. */
    readonly isUsers: boolean;
  };
  /** The variables that its plugins refuse to start without. */
  keys(env: Env): readonly string[];
  /** What to set them to, where a key must have a certain form. */
  readonly placeholder?: string;
  /** An error as its clients expect one. Default: as OpenAI's. */
  errorBody?(status: number, message: string): object;
}
