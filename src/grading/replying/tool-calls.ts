import type { ToolCallResult } from '../../artifact/turn.ts';
import type { EndedBy } from '../../trace/events.ts';
import type { Span } from '../../trace/notes.ts';
import type { Timeline } from '../timeline.ts';
import type { Owners } from './owners.ts';

/** One that never answered runs to the end of the call. */
export interface ToolRun extends Span {
  readonly turn: number;
  readonly call: ToolCallResult;
  /** Whether it did its work, or failed on purpose. */
  readonly counts: boolean;
  /** Whether its failure is the agent's, and not the doing of a caller who hung up on it. */
  readonly isFault: boolean;
}

export function readToolRuns(timeline: Timeline, owners: Owners, endedBy: EndedBy | null): ToolRun[] {
  const told = new Map(timeline.notes('tool_failed').map(({ id, failure }) => [id, failure]));
  const handoffs = timeline.events('agent_handoff');
  const all = timeline.events('tool_execution_started');
  const answers = new Map(timeline.events('tool_execution_completed').map((event) => [event.call_id, event]));
  return all.map((started) => {
    const answer = answers.get(started.call_id);
    const error = answer ? answer.error : 'the call ended before the tool answered';
    const endedLate = (answer?.at ?? Infinity) >= timeline.hungUpAt;
    // The SDK ends an unfinished task with a ToolError, as if its tool had failed on purpose.
    const awaitedTask =
      endedLate && error !== undefined && handoffs.some(({ index }) => index > started.index);
    const reported = answer && !awaitedTask ? (answer.failure ?? told.get(started.call_id)) : 'cancelled';
    const isCutByEnd = reported === 'cancelled' && endedLate;
    // A tool that ends the call has done what it is for.
    const isStillAtWork = isCutByEnd && !awaitedTask && endedBy !== 'caller' && started === all.at(-1);
    const failure = isStillAtWork ? undefined : reported;
    return {
      counts: failure === undefined,
      isFault: failure !== undefined && !isCutByEnd,
      turn: owners.ofEntry[started.index]!,
      start: started.at,
      end: answer?.at ?? Math.max(started.at, timeline.end),
      call: {
        name: started.name,
        arguments: started.arguments,
        result: answer?.result ?? null,
        ...(error !== undefined && { error }),
        ...(failure && { failure }),
      },
    };
  });
}
