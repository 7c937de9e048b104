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
    const reported = answer ? (answer.failure ?? told.get(started.call_id)) : 'cancelled';
    const isCutByEnd = reported === 'cancelled' && (answer?.at ?? Infinity) >= timeline.hungUpAt;
    // A tool that ends the call, or awaits a task that holds it to the end, has done what it is for.
    const isStillAtWork =
      isCutByEnd &&
      ((endedBy !== 'caller' && started === all.at(-1)) ||
        handoffs.some(({ index }) => index > started.index));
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
