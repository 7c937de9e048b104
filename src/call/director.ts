import type { RenderedTurn } from '../caller/script.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Connection } from '../contracts/transport.ts';

export interface Stage {
  readonly call: HostedCall;
  readonly connection: Connection;
  /** The script that the caller reads from. It must stay in step with `call.scenario.turns`. */
  readonly lines: RenderedTurn[];
}

/** Writes the script while the call goes on. */
export interface Director {
  /** Called once the line is open, before the first frame. */
  begin(stage: Stage): void;
  /** Asked on every frame once the script is used up and answered. False hangs up. */
  staysOn(): boolean;
}
