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
  /** Ends the call from the agent's side, behind the audio that is on its way. Absent, it ends at once. */
  endForAgent?(by: 'agent' | 'transfer'): void;
}

/** A call as its carrier's API knows it. */
export interface PhoneCall {
  readonly id: string;
  readonly isOver: boolean;
  /** At once: audio that the caller has not heard yet is lost. */
  end(how: 'hangup' | 'transfer'): void;
}

/** What a transport is told of an agent that runs in a process of its own. */
export interface Remote {
  /** The environment for `agent.command`, with the stand-ins' addresses in it. */
  readonly env: NodeJS.ProcessEnv;
  /** Whether the scenario's recogniser is still waiting for the agent to connect. */
  readonly awaitsRecogniser: boolean;
  /** Set by a transport that has a `carrier`, before it calls the agent. */
  phoneCall?: PhoneCall;
}

/** It has `host`, `reach` or both. Whatever a failed attempt to connect made, it removes itself. */
export interface Transport {
  readonly clock: 'virtual' | 'wall';
  /** Whether no audio and no request leaves the process. */
  readonly isOffline?: true;
  refuses(scenario: Scenario): readonly Refusal[];
  /** Runs once before any call. Throws when something that every call needs is missing. */
  preflight?(): void;
  /** Puts an agent that audiosim runs on the line. */
  host?(call: HostedCall, agent: HostedAgent): Promise<Connection>;
  /** Calls an agent in a process of its own. */
  readonly reach?: {
    /** The key under `agent` that says where it is. */
    readonly key: 'name' | 'url' | 'command';
    /** The vendor whose API the agent may call about this call. */
    readonly carrier?: string;
    /** Where the transport can also host: whether the scenario asks for this instead. */
    isAskedFor?(scenario: Pick<Scenario, 'agent'>): boolean;
    open(call: HostedCall, remote: Remote): Promise<Connection>;
  };
}
