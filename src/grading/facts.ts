import type { Judgement } from '../artifact/run.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import type { EndedBy } from '../trace/events.ts';
import { type Hearing, type Hearings, readHearings } from './hearing/hearing.ts';
import { type BargeIn, readBargeIn } from './metrics/barge-in.ts';
import { findOwners, type Owners } from './replying/owners.ts';
import { type Replies, type Reply, readReplies } from './replying/replies.ts';
import { readToolRuns, type ToolRun } from './replying/tool-calls.ts';
import { groupBy, type PlayedTurn, type Timeline } from './timeline.ts';

/** What the scenario expects of the whole call. Grading learns everything else from the trace. */
export type Expected = Pick<Scenario, 'expect' | 'known_failure' | 'max_handoffs' | 'first_speaker'> &
  Partial<Pick<Scenario, 'agent_expectations' | 'judge' | 'caller'>>;

/** What the trace shows of the call. Metrics and checks are functions of these facts. */
export interface CallFacts {
  readonly expected: Expected;
  readonly timeline: Timeline;
  readonly hearings: Hearings;
  readonly owners: Owners;
  readonly replies: Replies;
  readonly tools: readonly ToolRun[];
  /** The lines that the caller began. */
  readonly turns: readonly TurnFacts[];
  readonly state: unknown;
  readonly endedBy: EndedBy | null;
  /** Empty until a judge has been asked. */
  readonly judgements: readonly Judgement[];
}

export interface TurnFacts {
  readonly call: CallFacts;
  readonly line: PlayedTurn;
  readonly hearing: Hearing;
  readonly reply: Reply;
  readonly tools: readonly ToolRun[];
  /** Undefined unless the line began while the agent was speaking. */
  readonly bargeIn: BargeIn | undefined;
}

export function gatherFacts(
  timeline: Timeline,
  expected: Expected,
  state: unknown,
  endedBy: EndedBy | null,
  judgements: readonly Judgement[] = [],
): CallFacts {
  const hearings = readHearings(timeline);
  const owners = findOwners(timeline, hearings);
  const replies = readReplies(timeline, owners);
  const tools = readToolRuns(timeline, owners, endedBy);
  const toolsOf = groupBy(tools, (run) => run.turn);
  const turns: TurnFacts[] = [];
  const call = { expected, timeline, hearings, owners, replies, tools, turns, state, endedBy, judgements };
  for (const line of timeline.lines) {
    turns.push({
      call,
      line,
      hearing: hearings.byLine.get(line)!,
      reply: replies.of(line.number),
      tools: toolsOf.get(line.number) ?? [],
      bargeIn: readBargeIn(timeline, replies, line),
    });
  }
  return call;
}
