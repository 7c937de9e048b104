import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { folderWith } from '../support/cli.ts';
import { failedChecks, runAll } from './calls.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const EXAMPLE = join(PACKAGE_ROOT, 'examples/frontdesk');

const casesIn = (dir: string) => loadCheckedCases([join(dir, 'scenarios')], { transport: 'loopback' });

/** The example as a project of its own, with the line that reads the date back taken out. */
function withoutReadBack(): string {
  const dir = folderWith();
  for (const name of ['package.json', 'agent.sim.ts', 'src', 'scenarios']) {
    cpSync(join(EXAMPLE, name), join(dir, name), { recursive: true });
  }
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const file = join(dir, 'src/front-desk.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/ctx\.session\.say\(.*/, ''));
  return dir;
}

test('the ten scenarios pass, repeat byte for byte, and need the read-back', async () => {
  const ten = casesIn(EXAMPLE);
  const misheard = casesIn(withoutReadBack()).filter(({ label }) => label.includes('misheard'));
  const outcomes = await runAll([...ten, ten[0]!, ...misheard]);
  const [again, careless] = outcomes.splice(ten.length);

  expect(outcomes.map(({ result }) => result.status)).toEqual(Array(10).fill('passed'));
  // The first call of a process loads the SDK, and the eleventh follows ten others.
  expect(JSON.stringify(again!.result)).toBe(JSON.stringify(outcomes[0]!.result));
  expect(failedChecks(careless!)).toEqual(['state']);
  expect(careless!.result).toMatchObject({
    turns: [{}, { skipped: true }, {}],
    state: { booking: { slot: '2026-06-16T10:00:00-04:00' } },
  });
});
