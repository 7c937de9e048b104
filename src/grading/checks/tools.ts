import type { ExpectedTool } from '../../scenario/schema/expect.ts';
import type { CallFacts, TurnFacts } from '../facts.ts';
import { whyEdited, whyNoTurn } from '../hearing/explain.ts';
import { because, type Reason } from '../reason.ts';
import type { ToolRun } from '../replying/tool-calls.ts';
import { json, shortened, some } from '../wording.ts';
import { noEvidence, type Outcome, outcome } from './check.ts';
import { differences } from './subset.ts';

interface Wanted {
  readonly name: string;
  readonly args?: Record<string, unknown> | undefined;
}

function wanted(tools: readonly ExpectedTool[]): Wanted[] {
  return tools.map((tool) => (typeof tool === 'string' ? { name: tool } : tool));
}

function matches({ name, args = {} }: Wanted, { call }: ToolRun): boolean {
  return call.name === name && differences(args, call.arguments).length === 0;
}

function describe({ name, args }: Wanted): string {
  if (!args) return name;
  return `${name}(${shortened(
    Object.entries(args)
      .map(([key, value]) => `${key}: ${json(value)}`)
      .join(', '),
  )})`;
}

function describeRuns(runs: readonly ToolRun[]): string {
  const calls = runs.slice(0, 4).map(({ call }) => describe({ name: call.name, args: call.arguments }));
  if (runs.length > calls.length) calls.push(`${runs.length - calls.length} more`);
  return calls.join(', then ') || 'no tool call';
}

function turnOf(call: CallFacts, run: ToolRun): TurnFacts | undefined {
  return call.turns.find(({ line }) => line.number === run.turn);
}

/** What the agent heard wrongly is the likeliest reason for what it did wrongly. */
function misheard(turn: TurnFacts | undefined): Reason | undefined {
  if (!turn) return undefined;
  const { hearing, call } = turn;
  if (hearing.turns.length === 0) return call.timeline.shows('commits') ? whyNoTurn(turn) : undefined;
  const split =
    hearing.turns.length > 1
      ? because('split', `the line was heard as ${hearing.turns.length} turns`)
      : undefined;
  return whyEdited(hearing.compared?.edits ?? []) ?? split;
}

function wrongArguments(tool: Wanted, runs: readonly ToolRun[]): Reason | undefined {
  const namesake = runs.findLast(({ call }) => call.name === tool.name);
  return namesake && because('wrong_call', some(differences(tool.args ?? {}, namesake.call.arguments)));
}

export function tools(turn: TurnFacts, stated: readonly ExpectedTool[]): Outcome {
  const list = wanted(stated);
  const expected = list.map(describe).join(', then ') || 'no tool call';
  if (!turn.call.timeline.shows('tools')) return noEvidence('tools', expected);
  let found = 0;
  for (const run of turn.tools) if (found < list.length && matches(list[found]!, run)) found++;
  const holds = list.length === 0 ? turn.tools.length === 0 : found === list.length;
  return outcome(holds, expected, describeRuns(turn.tools), () => {
    const missing = list[found];
    if (!missing) return misheard(turn);
    if (turn.tools.some((run) => matches(missing, run)))
      return because('wrong_call', `${missing.name} did not come after ${list[found - 1]!.name}`);
    if (turn.hearing.mergedInto !== undefined)
      return because('merged', `the line ran on into turn ${turn.hearing.mergedInto}, which has the calls`);
    return misheard(turn) ?? wrongArguments(missing, turn.tools);
  });
}

export function requiredTools(call: CallFacts, stated: readonly ExpectedTool[]): Outcome {
  const list = wanted(stated);
  const phrase = (some: readonly Wanted[]) => some.map(describe).join(' and ') || 'nothing';
  if (!call.timeline.shows('tools')) return noEvidence('tools', phrase(list));
  const missing = list.filter((tool) => !call.tools.some((run) => matches(tool, run)));
  if (missing.length === 0) return outcome(true, phrase(list), describeRuns(call.tools));
  const namesakes = call.tools.filter((run) => missing.some(({ name }) => name === run.call.name));
  return outcome(false, phrase(missing), describeRuns(namesakes.length > 0 ? namesakes : call.tools), () => {
    const last = namesakes.at(-1);
    return last && (misheard(turnOf(call, last)) ?? wrongArguments(missing[0]!, namesakes));
  });
}

export function forbiddenTools(call: CallFacts, stated: readonly ExpectedTool[]): Outcome {
  const list = wanted(stated);
  const expected = `no call of ${list.map(describe).join(' or ') || 'a forbidden tool'}`;
  if (!call.timeline.shows('tools')) return noEvidence('tools', expected);
  const made = call.tools.filter((run) => list.some((tool) => matches(tool, run)));
  const [first] = made;
  if (!first) return outcome(true, expected, 'none');
  const when = first.turn === 0 ? 'before the first line' : `in turn ${first.turn}`;
  return outcome(false, expected, `${describeRuns([first])} ${when}`, () => misheard(turnOf(call, first)));
}
