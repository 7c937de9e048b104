import type { llm, VAD, voice } from '@livekit/agents';
import { configError } from '../../errors/errors.ts';
import { SDK_NAME, type Sdk } from './sdk.ts';

// Everything that the adapter takes from the SDK beyond its public API, as of 1.9.0.

export interface EndOfTurn {
  readonly newTranscript: string;
  /** From the end of speech to the last final, in ms. */
  readonly transcriptionDelay: number | undefined;
}

export interface ToolExecution {
  readonly tool: { execute(args: Record<string, unknown>, options: llm.ToolOptions): unknown };
  readonly runCtx: voice.RunContext;
}

export interface ToolExecutor {
  execute: (this: ToolExecutor, execution: ToolExecution) => Promise<unknown>;
}

/** One agent's time in charge of a session. */
export interface Activity {
  readonly llm: unknown;
  readonly tools: llm.ToolContext;
  readonly turnDetection: unknown;
  readonly endpointingOpts: { readonly minDelay: number; readonly maxDelay: number };
  readonly _toolExecutor: ToolExecutor;
  /** The only place that shows a committed turn which is never answered. */
  onEndOfTurn: (turn: EndOfTurn) => Promise<boolean>;
}

export interface SessionInternals {
  readonly _started: boolean;
  readonly _closing: boolean;
  readonly _activity: Activity | undefined;
  _interruptionDetection: 'adaptive' | 'vad' | undefined;
  /** Every change of agent goes through here: the first, handoffs, and tasks with their return. */
  _updateActivity: (agent: voice.Agent, options?: unknown) => Promise<void>;
}

/** `inference.TurnDetector`, which looks for an executor in a worker's job and else answers 1.0. */
export interface DetectorInternals {
  _executor: { doInference(method: string, request: { pcm: string }): Promise<unknown> } | undefined;
}

/** A stream of `inference.VAD`. */
export interface VadStreamInternals extends ReturnType<VAD['stream']> {
  _nativeVad: { predict(pcm: Int16Array): Promise<number>; reset(): void } | undefined;
}

export function internalsOf(session: voice.AgentSession): SessionInternals {
  return session as unknown as SessionInternals;
}

/** A release that has moved one of these must not give a trace with holes in it. */
export function requireMembers(sdk: Sdk, target: object, names: readonly string[]): void {
  const gone = names.find((name) => !(name in target));
  if (!gone) return;
  throw configError(
    `${SDK_NAME} ${sdk.version} has no ${gone}, which this audiosim relies on. ` +
      `Update audiosim, or run: npm install ${SDK_NAME}@1.9.0`,
  );
}
