import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { runSuite } from '../../src/suite/run.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { needsTime } from '../support/needs.ts';
import { casesOf } from '../support/play.ts';
import { needsPython, PYTHON } from '../support/python.ts';

const SDK = 'node_modules/@livekit/agents';
const TURNS = [{ say: 'Hello' }];
const knownGood = (file: string) => readFileSync(join(PACKAGE_ROOT, 'self-check', file), 'utf8');
const scenario = (agent: object) =>
  JSON.stringify({ agent, first_speaker: 'caller', linger: 0, endpointing: { vad: 'energy' }, turns: TURNS });

test('a release below the range is an error of the case', async () => {
  const dir = folderWith({
    [`${SDK}/package.json`]: '{ "name": "@livekit/agents", "version": "1.3.12" }',
    [`${SDK}/index.js`]: '',
    'main.js': 'throw 1',
  });
  const { cases } = await runSuite(casesOf({ agent: { entry: 'main.js' }, turns: TURNS }, { dir }));
  expect(cases[0]!.error).toMatchObject({
    class: 'config',
    message: expect.stringContaining('1.4.0 or later'),
  });
});

/** A project whose SDK calls itself 1.99.0, with each `[file, from, to]` changed in it. */
function projectOnNewRelease(...edits: [string, string, string][]) {
  const dir = folderWith({
    'package.json': '{ "type": "module" }',
    'livekit-desk.js': knownGood('livekit-desk.js'),
    'main.js': `${knownGood('livekit-entry.js')}\n(await import('node:fs')).writeFileSync('ran', '');`,
    'call.json': scenario({ entry: 'main.js' }),
  });
  for (const scope of ['node_modules', 'node_modules/@livekit']) {
    mkdirSync(join(dir, scope));
    for (const name of readdirSync(join(PACKAGE_ROOT, scope)).filter(
      (each) => !/^(@livekit|agents)$/.test(each),
    ))
      symlinkSync(join(PACKAGE_ROOT, scope, name), join(dir, scope, name));
  }
  cpSync(join(PACKAGE_ROOT, SDK), join(dir, SDK), {
    recursive: true,
    filter: (path) => !/\.(map|c?ts)$/.test(path),
  });
  for (const [file, from, to] of [['package.json', '"version": "1.9.0"', '"version": "1.99.0"'], ...edits]) {
    const text = readFileSync(join(dir, SDK, file!), 'utf8');
    expect(text).toContain(from);
    writeFileSync(join(dir, SDK, file!), text.replaceAll(from!, to!));
  }
  const env = { AUDIOSIM_CACHE_DIR: join(dir, 'cache') };
  return { dir, run: () => audiosim(['run', 'call.json'], { cwd: dir, env }) };
}

describe('on a release that is not in the table', () => {
  needsTime();

  test('the check is made once, also by runs side by side', async () => {
    const { dir, run } = projectOnNewRelease();
    expect((await Promise.all([run(), run()])).map(({ status }) => status)).toEqual([0, 0]);
    expect(readdirSync(join(dir, 'cache/self-checks'))).toHaveLength(1);
    // From here on, only the known-good agent would fail.
    const tools = join(dir, SDK, 'dist/voice/tool_executor.js');
    writeFileSync(tools, `${readFileSync(tools, 'utf8')}\nToolExecutor.prototype.execute = () => {};`);
    expect((await run()).status).toBe(0);
  });

  test("a change that no guard sees is audiosim's fault, and the agent is not run", async () => {
    const { dir, run } = projectOnNewRelease([
      'dist/voice/agent_session.js',
      'this.turnDetection = normalized',
      'void normalized',
    ]);
    const { status, stderr } = await run();
    expect(stderr).toMatch(/1\.99\.0 through agent\.entry\. The fault is audiosim's, not the agent's/);
    expect(stderr).toMatch(/endpoint: expected.*\nagent\.module fails too.*--transport console/);
    expect([status, readdirSync(dir).includes('ran')]).toEqual([2, false]);
  });

  test('it names the route that still works', async () => {
    const { run } = projectOnNewRelease(['dist/index.js', 'export * from "./job.js";', '']);
    const { status, stderr } = await run();
    expect([status, stderr]).toEqual([2, expect.stringContaining('agent.module still works')]);
  });
});

describe('in Python', () => {
  needsPython();

  const runOn = (version: string) => {
    const dir = folderWith({
      [`lib/livekit_agents-${version}.dist-info/METADATA`]: `Name: livekit-agents\nVersion: ${version}\n`,
      'livekit_desk.py': knownGood('livekit_desk.py'),
      'main.py': knownGood('livekit_module.py'),
      'call.json': scenario({ module: 'main.py', python: PYTHON }),
    });
    const env = { AUDIOSIM_CACHE_DIR: join(dir, 'cache'), PYTHONPATH: join(dir, 'lib') };
    return { dir, ended: audiosim(['run', 'call.json'], { cwd: dir, env }) };
  };

  test('an unknown release is checked, and an old one refused', async () => {
    const [unknown, old] = [runOn('1.99.0'), runOn('1.5.17')];
    expect(await old.ended).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/1\.6\.0\s+or\s+later/),
    });
    expect(await unknown.ended).toMatchObject({ status: 0 });
    expect(readdirSync(join(unknown.dir, 'cache/self-checks'))).toHaveLength(1);
  });
});
