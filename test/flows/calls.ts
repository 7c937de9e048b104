import { join } from 'node:path';
import type { CaseResult } from '../../src/artifact/run.ts';
import { runAll } from '../livekit/calls.ts';
import { casesOf } from '../support/play.ts';

export const file = (name: string) => join(import.meta.dirname, 'agents', name);
export const toolsOf = ({ turns }: CaseResult) =>
  turns.flatMap((turn) => turn.tool_calls.map((call) => [call.name, call.arguments]));
export const repliesOf = ({ turns }: CaseResult) => turns.map((turn) => turn.reply_played);

export async function calls(agent: object, ...scenarios: object[]) {
  const outcomes = await runAll(scenarios.map((scenario) => casesOf({ agent, ...scenario })[0]!));
  return outcomes.map(({ result }) => result);
}
