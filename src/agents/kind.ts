import type { HostedAgent, HostedCall } from '../contracts/agent.ts';
import type { AgentPlan } from '../contracts/plan.ts';
import type { Connection, Refusal, Transport } from '../contracts/transport.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';

export interface AgentRequest {
  readonly agent: Scenario['agent'];
  /** The folder that the scenario's paths are relative to. */
  readonly dir: string;
  readonly transport: Transport;
  readonly inline: HostedAgent | undefined;
}

/** The agent under test, as the caller's side sees it. */
export interface Callee extends Pick<HostedAgent, 'pending'> {
  connect(call: HostedCall): Promise<Connection>;
}

export type ChosenAgent = AgentPlan & {
  refuses?(scenario: Scenario): Refusal[];
  /** Imports whatever is heavy. */
  load(): Promise<Callee>;
};

/** Gives nothing when the request is for another kind. */
export type AgentKind = (request: AgentRequest) => ChosenAgent | undefined;

export function hosted(transport: Transport, agent: HostedAgent): Callee {
  return { connect: (call) => transport.host!(call, agent), pending: () => agent.pending?.() ?? [] };
}
