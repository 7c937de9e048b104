import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defineAgent } from '../../src/agents/define.ts';
import { runScenario } from '../../src/api/run.ts';
import { makeTemporaryFolder } from '../../src/files/leftovers.ts';
import { fileNameFor } from '../../src/files/names.ts';
import { writeWhole } from '../../src/files/write.ts';
import { Remarks } from '../../src/suite/remarks.ts';
import { runSuite } from '../../src/suite/run.ts';
import { runHere } from '../cli/run-rig.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { casesOf } from '../support/play.ts';
import { rendered } from './rig.ts';

const DOUBTFUL = { turns: [{ say: 'Hello' }], expect: { required_tools: [] } };

test.each(['terminal', 'markdown', 'junit', 'github', 'html', 'json'])(
  'the %s report of a run that passed names the agent and the warnings',
  async (reporter) => {
    const text = await rendered(reporter, await runSuite(casesOf(DOUBTFUL)), { verbose: false });
    expect(text).toContain('the built-in agent');
    expect(text).toContain('expect.required_tools is empty');
  },
);

test.each([
  ['hunt', '--max-cases', '2'],
  ['sweep', '--vary', 'seed=1,2'],
  ['probe', '--candidate', 'a'],
])('so does %s', async (...command) => {
  const { stdout } = await audiosim(command, {
    cwd: folderWith({ 'scenarios/a.json': JSON.stringify(DOUBTFUL) }),
  });
  expect(stdout).toMatch(/Warning: scenarios.a.json:1.*is empty[^]*Answered by the built-in agent/);
});

test.each(['terminal', 'markdown', 'html'])(
  'the %s report lists what was replaced, once',
  async (reporter) => {
    const run = await runSuite(casesOf({ turns: [{ say: 'Hello' }], matrix: { seed: [1, 2] } }));
    const stt = { what: 'STT acme.STT', by: 'the simulated STT' };
    const filter = { what: 'noise filter', by: 'nothing', why: 'it needs a licence' };
    const remarks = new Remarks();
    remarks.add({ ...run.cases[0]!, replaced: [stt] });
    remarks.add({ ...run.cases[1]!, replaced: [stt, filter] });
    const text = await rendered(reporter, { ...run, ...remarks.all() });
    expect(text.match(/STT acme\.STT\W+the simulated STT/g)).toHaveLength(1);
    expect(text).toMatch(/noise filter\W+nothing: it needs a licence/);
  },
);

test('a pass rate does not hide a crash', async () => {
  let calls = 0;
  const agent = defineAgent(() => {
    if (++calls === 3) throw new Error('boom');
    return {};
  });
  const result = await runScenario(
    { min_pass_rate: 0.5, first_speaker: 'caller', turns: [{ silence: '20ms' }] },
    { agent, repeat: 4 },
  );
  expect(result).toMatchObject({
    status: 'errored',
    seed: 2,
    error: { class: 'agent' },
    repeats: { pass_rate: 0.75 },
  });
});

test('an interrupted run has not passed, even one that was stored as passed', async () => {
  const stop = new AbortController();
  const cases = casesOf({ turns: [{ silence: '20ms' }], matrix: { seed: [1, 2] } });
  const run = await runSuite(cases, { signal: stop.signal, onCase: () => stop.abort() });
  expect(run).toMatchObject({ status: 'errored', partial: ['interrupted'], summary: { passed: 1 } });

  const cwd = folderWith({ 'run.json': JSON.stringify({ ...run, status: 'passed' }) });
  const reporters = ['json', 'agent-learning', 'markdown', 'github'].flatMap((name) => [
    '--reporter',
    `${name}=${name}`,
  ]);
  const { status } = await audiosim(['report', 'run.json', ...reporters], {
    cwd,
    env: { GITHUB_STEP_SUMMARY: '' },
  });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  expect(status).toBe(130);
  expect(JSON.parse(read('json')).status).toBe('errored');
  expect(JSON.parse(read('agent-learning')).status).toBe('failed');
  expect(read('markdown')).toContain('❌ audiosim: interrupted');
  expect(read('github')).toMatch(/^::error /);
});

test.skipIf(!existsSync('/dev/full'))('a full disk costs a case its audio, and not its results', async () => {
  const dir = folderWith({ 'a.yaml': 'turns: [{ say: Hello }]' });
  const [audio, output] = [join(dir, 'audio'), join(dir, 'run.json')];
  mkdirSync(audio);
  symlinkSync('/dev/full', join(audio, `${fileNameFor('a/a')}.wav`));
  expect(await runHere([join(dir, 'a.yaml')], { audio, output })).toBe(2);
  expect(JSON.parse(readFileSync(output, 'utf8')).cases).toMatchObject([
    {
      status: 'passed',
      turns: [{ heard: ['Hello'] }],
      warnings: [expect.stringContaining('no audio was kept')],
    },
  ]);
});

test('what a killed process left is removed later, and nothing else is', () => {
  const [stale, kept] = [
    ['a.audiosim-1-0.tmp', 'audiosim-tmp-abc123'],
    ['audiosim-notes', 'b.1-0.tmp'],
  ];
  const fresh = ['c.audiosim-2-0.tmp', 'audiosim-tmp-def456'];
  const dir = folderWith(Object.fromEntries([...stale, ...kept, ...fresh].map((name) => [name, ''])));
  for (const name of [...stale, ...kept]) utimesSync(join(dir, name), 0, 0);
  vi.stubEnv('TMPDIR', dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  writeWhole(join(dir, 'run.json'), '{}');
  const made = makeTemporaryFolder();
  const left = readdirSync(dir).filter((name) => !made.endsWith(name));
  expect(left.sort()).toEqual([...kept, ...fresh, 'run.json'].sort());
});
