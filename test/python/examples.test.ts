import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { audiosim } from '../support/cli.ts';
import { needsPython, PYTHON } from '../support/python.ts';

needsPython();

describe.for([
  ['frontdesk', ['--set', 'agent.module=agent_sim.py'], { passed: 10 }, 'a pause inside'],
  ['pipecat', [], { passed: 5, known_failure: 1 }, 'interrupts'],
] as const)('examples/%s', { timeout: 240_000 }, ([name, flags, summary, oneCase]) => {
  async function run(more: string[], env?: NodeJS.ProcessEnv) {
    const args = ['run', '--json', '--set', `agent.python=${PYTHON}`, ...flags, ...more];
    const { status, stdout } = await audiosim(args, { cwd: join(PACKAGE_ROOT, 'examples', name), env });
    return { ...(JSON.parse(stdout) as { summary: object; cases: CaseResult[] }), status };
  }

  test('passes, with the same bytes on other workers and in another time zone', async () => {
    const first = await run(['--workers', '1']);
    expect(first).toMatchObject({ status: 0, summary });
    const second = await run(['--workers', '2'], { TZ: 'Asia/Tokyo' });
    expect(JSON.stringify(second.cases)).toBe(JSON.stringify(first.cases));
  });

  test('gives the same commits, tool calls and checks on the wall clock', async () => {
    const outline = async (...more: string[]) => {
      const [call] = (await run(['--filter', oneCase, ...more])).cases;
      return {
        turns: call!.turns.map((turn) => [
          turn.heard,
          turn.tool_calls.map((tool) => [tool.name, tool.arguments]),
        ]),
        checks: call!.checks.map((check) => [check.name, check.status]),
      };
    };
    expect(await outline('--clock', 'wall')).toEqual(await outline());
  });
});
