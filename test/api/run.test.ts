import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { runScenario, runSuite } from '../../src/index.ts';
import '../../src/vitest.ts';
import { project, replier } from '../module/rig.ts';
import { clerk, ORDER } from './rig.ts';

const dir = project({
  'agent.ts': replier('await new Promise((resolve) => setTimeout(resolve, 500));'),
  'two.json': { ...ORDER, scenarios: [{ label: 'a' }, { label: 'b' }] },
});
const MISHEARD = {
  'turns.1.mishear': [{ replace: 'fifteen', with: 'fifty' }],
  'turns.1.expect.heard': 'as_sent',
};

afterEach(() => void vi.useRealTimers());

test("calls run under the runner's fake timers, and leave them alone", async () => {
  vi.useFakeTimers({ now: 1000 });
  const [tick, before] = [vi.fn(), setTimeout];
  setTimeout(tick, 1);
  expect(await runScenario(ORDER, { agent: clerk() })).toPass();
  expect(await runScenario({ ...ORDER, agent: { module: 'agent.ts' } }, { cwd: dir })).toPass();
  expect([Date.now(), vi.getTimerCount(), tick.mock.calls, setTimeout]).toEqual([1000, 1, [], before]);
});

test('runScenario takes one case of a file, and runSuite all of them', async () => {
  const options = { cwd: dir, agent: clerk() };
  await expect(runScenario('two.json', options)).rejects.toThrow('found 2 ("two/a", "two/b")');
  const run = await runSuite('two.json', options);
  expect(run).toMatchObject({ kind: 'audiosim.run.v1', summary: { passed: 2 } });
  expect(await runScenario('two.json', { ...options, filter: 'two/b' })).toEqual(run.cases[1]);
});

test('a wrong option is refused, and an abort rejects with its reason', async () => {
  await expect(runScenario(ORDER, { sed: 1 } as never)).rejects.toThrow('did you mean seed?');
  await expect(runSuite(ORDER, { signal: AbortSignal.abort(new Error('enough')) })).rejects.toThrow('enough');
});

test('repeats run on successive seeds, each with its own audio, and are judged by their pass rate', async () => {
  const repeated = (min_pass_rate: number) => {
    let calls = 0;
    const agent = clerk(() => ({ state: () => ({ lucky: ++calls !== 2 }) }));
    const scenario = { ...ORDER, seed: 5, min_pass_rate, expect: { state: { lucky: true } } };
    return runScenario(scenario, { agent, repeat: 3, audio: 'audio', cwd: dir });
  };
  expect(await repeated(0.6)).toMatchObject({ status: 'passed', seed: 5, repeats: { pass_rate: 2 / 3 } });
  expect(await repeated(0.7)).toMatchObject({ status: 'failed', seed: 6 });
  expect(readdirSync(join(dir, 'audio'))).toHaveLength(3);
});

test('a matcher that fails shows what was heard beside what was sent', async () => {
  const result = await runScenario(ORDER, { agent: clerk(), set: MISHEARD });
  const diff = /sent +I need \W*fifteen\W* tickets[^]*heard +I need \W*fifty\W* tickets/;
  expect(() => expect(result).toPass()).toThrow(diff);
  expect(() => expect(result).toBeHeardAsSent(1)).toThrow(diff);
  expect(() => expect(result).toHaveCalledTool('reserve', { count: 15 })).toThrow(diff);
  expect(result).toHaveCalledTool('reserve', { count: 50 });
  expect(result).not.toBeHeardAsSent();
  expect(await runScenario(ORDER, { agent: clerk() })).toBeHeardAsSent();
});

test('a crashed call satisfies no matcher, negated or not, and shows its stack', async () => {
  const agent = clerk(function explode() {
    throw new Error('bang');
  });
  const result = await runScenario(ORDER, { agent });
  expect(() => expect(result).not.toHaveCalledTool('refund')).toThrow(/the call errored[^]*at explode/);
});
