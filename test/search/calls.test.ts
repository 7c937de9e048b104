import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { Calls } from '../../src/search/calls.ts';
import { folderWith } from '../support/cli.ts';

test('batches share one process, which ends with the search', async () => {
  const cwd = folderWith({
    'agent.js': `import { defineAgent } from 'audiosim';
      export default defineAgent(() => ({ state: () => ({ pid: process.pid }) }));`,
    'a.yaml': '{ agent: { module: agent.js }, first_speaker: caller, turns: [{ hangup: true }] }',
  });
  const cases = loadCheckedCases(['a.yaml'], { transport: 'loopback', cwd });
  const calls = new Calls({ maxCalls: 2 });
  const pids: number[] = [];
  const stopped = await calls.during(async () => {
    for (;;) pids.push(((await calls.all(cases))[0]!.state as { pid: number }).pid);
  });

  expect(stopped).toBe('max_cases');
  expect(pids).toEqual([pids[0], pids[0]]);
  expect(() => process.kill(pids[0]!, 0)).toThrow('ESRCH');
});
