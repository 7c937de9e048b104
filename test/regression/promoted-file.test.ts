import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runSuite } from '../../src/api/run.ts';
import { promoteRun } from '../../src/cli/regression/promote.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { promote } from '../../src/regression/promote.ts';
import { defineAgent } from '../../src/agents/define.ts';
import { folderWith } from '../support/cli.ts';

const SUITE =
  'scenarios: [{ label: order, first_speaker: caller, turns: [{ play: order.wav, text: "" }, { hangup: true, start: { after: caller_done } }] }]';

async function storedRun() {
  const cwd = folderWith({ 'package.json': '{}', 'orders.yaml': SUITE });
  writeFileSync(join(cwd, 'order.wav'), readFileSync(join(PACKAGE_ROOT, 'fixtures/audio/order.wav')));
  const run = await runSuite('orders.yaml', { cwd, agent: defineAgent(() => {}) });
  writeFileSync(join(cwd, 'run.json'), JSON.stringify(run));
  return { cwd, run, runFile: join(cwd, 'run.json') };
}

test('a case is not promoted over the suite that it came from', async () => {
  const { cwd, runFile } = await storedRun();
  expect(() => promoteRun(runFile, { output: join(cwd, 'orders.yaml') })).toThrow('would be lost');
  expect(readFileSync(join(cwd, 'orders.yaml'), 'utf8')).toBe(SUITE);
});

test('a run that has left its project is not promoted with paths that lead nowhere', async () => {
  const { runFile } = await storedRun();
  const moved = join(folderWith({}), 'run.json');
  renameSync(runFile, moved);
  expect(() => promoteRun(moved, { output: `${moved}.yaml` })).toThrow(/order\.wav.*--project/);
});

test("a label that the suite's name begins with is kept as it is", async () => {
  expect(promote((await storedRun()).run.cases[0]!).scenario.label).toBe('order');
});
