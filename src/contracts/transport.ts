import type { Scenario } from '../scenario/schema/scenario.ts';
import type { HostedAgent, HostedCall, Running } from './agent.ts';
import type { Line } from './line.ts';

/** A scenario key that cannot be honoured, as a dotted path, and the reason. */
export interface Refusal {
  readonly key: string;
  readonly why: string;
  /** The key is absent, and the transport cannot do without it. `why` says what to write. */
  readonly isMissing?: boolean;
}

export interface Connection extends Running {
  /** The caller's end. */
  readonly line: Line;
}

/** What a transport is told of an agent that runs in a process of its own. */
export interface Remote {
  /** The environment for `agent.command`, with the stand-ins' addresses in it. */
  readonly env: NodeJS.ProcessEnv;
  /** Whether the scenario's recogniser is still waiting for the agent to connect. */
  readonly awaitsRecogniser: boolean;
}

export interface Transport {
  readonly clock: 'virtual' | 'wall';
  /** Whether the agent is the built-in one or `agent.module`, rather than one that runs elsewhere. */
  hostsAgent(scenario: Scenario): boolean;
  refuses(scenario: Scenario): readonly Refusal[];
  /** Runs once before any call. Throws when something that every call needs is missing. */
  preflight?(): void;
  /** `local` is there when `hostsAgent` says so, and else `remote`. Whatever a failed `open` made, it removes itself. */
  open(call: HostedCall, local: HostedAgent | null, remote?: Remote): Promise<Connection>;
}
