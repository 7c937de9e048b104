import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { bakeryWith } from './bakery.ts';
import { failedChecks, runAll } from './calls.ts';

function casesOf(edit?: { from: string; to: string; filter: string }) {
  const project = bakeryWith('src', 'scenarios');
  if (edit) project.edit('src/main.ts', edit.from, edit.to);
  return loadCheckedCases([join(project.dir, 'scenarios')], { transport: 'loopback', filter: edit?.filter });
}

test('the calls to the unedited worker pass, and each edit that its README names fails one', async () => {
  const [first, second, hasty, deaf] = await runAll([
    ...casesOf(),
    ...casesOf({ from: 'minDelay: 1000', to: 'minDelay: 300', filter: 'thinks' }),
    ...casesOf({ from: 'enabled: true', to: 'enabled: false', filter: 'barges' }),
  ]);
  expect([first!.result.status, second!.result.status]).toEqual(['passed', 'passed']);
  expect(failedChecks(hasty!)).toContain('turns');
  expect(failedChecks(deaf!)).toContain('barge_in');
});
