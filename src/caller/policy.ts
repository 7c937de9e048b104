import type { HostedCall } from '../contracts/agent.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { Connection } from '../contracts/transport.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import type { Awareness } from './awareness.ts';
import type { RenderedTurn } from './script.ts';

/** Decides what the caller does next. It notes each line as `line_planned` once it knows it. */
export interface CallerPolicy {
  /** Called once the line is open, before the first frame. */
  begin?(connection: Connection): void;
  /**
   * Asked on each frame in which the caller has no line in hand. `isAnswered`: the agent has finished, or the
   * caller has given up on it. A line that comes after that starts at once, and any other at its anchor.
   */
  next(isAnswered: boolean): RenderedTurn | 'wait' | 'hang_up';
}

export interface PolicyContext {
  readonly agent: Awareness;
  /** Makes the audio of a line that was not known before the call. */
  render(line: Turn, turn: number): Promise<RenderedTurn>;
  /** Absent unless the scenario has instructions. */
  readonly model: ChatModel | undefined;
  /** How many calls of this case the model has spoilt. */
  readonly attempt: number;
}

/** `script` is the scenario's `turns`. Gives nothing when the scenario asks for another kind of caller. */
export type PolicyKind = (
  call: HostedCall,
  script: readonly RenderedTurn[],
  context: PolicyContext,
) => CallerPolicy | undefined;
