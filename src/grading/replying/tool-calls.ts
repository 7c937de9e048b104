import type { ToolCallResult } from '../../artifact/turn.ts';
import type { Span } from '../../trace/notes.ts';
import type { Timeline } from '../timeline.ts';
import type { Owners } from './owners.ts';

/** One that never answered runs to the end of the call. */
export interface ToolRun extends Span {
  readonly turn: number;
  readonly call: ToolCallResult;
}

export function readToolRuns(timeline: Timeline, owners: Owners): ToolRun[] {
  const answers = new Map(timeline.events('tool_execution_completed').map((event) => [event.call_id, event]));
  return timeline.events('tool_execution_started').map((started) => {
    const answer = answers.get(started.call_id);
    const error = answer ? answer.error : 'the call ended before the tool answered';
    return {
      turn: owners.ofEntry[started.index]!,
      start: started.at,
      end: answer?.at ?? Math.max(started.at, timeline.end),
      call: {
        name: started.name,
        arguments: started.arguments,
        result: answer?.result ?? null,
        ...(error !== undefined && { error }),
      },
    };
  });
}
