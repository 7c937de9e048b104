import type { Scenario } from '../scenario/schema/scenario.ts';
import type { HostedAgent, HostedCall, Running } from './agent.ts';
import type { Line } from './line.ts';

/** A scenario key that cannot be honoured, as a dotted path, and the reason. */
export interface Refusal {
  readonly key: string;
  readonly why: string;
  /** The YAML value that would settle it. Default: `null`. */
  readonly instead?: string;
}

export interface Connection extends Running {
  /** The caller's end. */
  readonly line: Line;
}

export interface Transport {
  readonly clock: 'virtual' | 'wall';
  /** Whether the agent is the built-in one or `agent.module`, rather than one that runs elsewhere. */
  hostsAgent(scenario: Scenario): boolean;
  refuses(scenario: Scenario): readonly Refusal[];
  /** Runs once before any call. Throws when something that every call needs is missing. */
  preflight?(): void;
  /** `local` is there when `hostsAgent` says so. Whatever a failed `open` made, it removes itself. */
  open(call: HostedCall, local: HostedAgent | null): Promise<Connection>;
}
