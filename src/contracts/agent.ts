import type { Clock } from '../clock/clock.ts';
import type { Streams } from '../clock/random.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import type { AgentEvent, Evidence } from '../trace/events.ts';
import type { Recorder } from '../trace/recorder.ts';
import type { Line } from './line.ts';
import type { Parts } from './parts.ts';
import type { Plan } from './plan.ts';

/** What an agent is handed for one call. */
export interface Call {
  readonly clock: Clock;
  readonly parts: Parts;
  readonly userdata: unknown;
  /** The scenario's date and time at the start of the call. */
  readonly now: Date;
  readonly timezone: string;
  /** What the agent could know of who is calling. */
  readonly caller: { readonly language: string; readonly attributes: Readonly<Record<string, string>> };
  /** Aborts when the call is over. */
  readonly signal: AbortSignal;
  emit(event: AgentEvent): void;
}

export interface Running {
  /** What the trace of this agent can show. A default check on anything else is `unobserved`. It may grow during the call. */
  readonly observes: readonly Evidence[];
  /** Whether it answers a `text` packet as it would a committed turn. */
  readonly takesText?: boolean;
  /** Runs after the hang-up, with the clock still moving. `state` is graded by `expect.state`. */
  stop(): Promise<{ state?: unknown }>;
}

export interface Agent {
  start(line: Line, call: Call): Promise<Running>;
}

/** What audiosim's own adapters and transports get beyond a user's agent. */
export interface HostedCall extends Call {
  readonly id: string;
  readonly scenario: Scenario;
  readonly plan: Plan;
  /** For messages only: what a transport can do is in the plan. */
  readonly transport: string;
  readonly seed: number;
  readonly failed: boolean;
  /** The folder that the scenario's paths are relative to. */
  readonly dir: string;
  /** The scenario's file, if it has one. */
  readonly file: string | undefined;
  /** Whether `--record` was given. */
  readonly record: boolean;
  readonly random: Streams;
  readonly trace: Recorder;
  /** Ends the call as errored. Anything but an `AudiosimError` counts as the agent's crash. */
  fail(error: unknown): void;
  /** Keeps a line of the agent's output, under the current turn. */
  log(text: string): void;
  /** Lists a file among the case's inputs, so that a replay can tell when it has changed. */
  usesFile(absolutePath: string): void;
  /** Notes the version of a package under test. */
  usesPackage(name: string, version: string): void;
}

export interface HostedAgent {
  start(line: Line, call: HostedCall): Promise<Running>;
  /** What it is waiting for, in words, when it has hung. */
  pending?(): readonly string[];
}
