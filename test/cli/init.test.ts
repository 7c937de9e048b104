import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { Run } from '../../src/artifact/run.ts';
import { entriesIn } from '../../src/cli/init/entries.ts';
import { sampleCall } from '../../src/cli/init/tool-call.ts';
import { bakeryWith } from '../livekit/bakery.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const WORKER = 'from livekit.agents import AgentServer\nserver = AgentServer()\n';
const BOT = 'from pipecat.runner.types import RunnerArguments\nasync def bot(runner_args): ...\n';
const NODE_WORKER = "import { defineAgent } from '@livekit/agents';\nexport default defineAgent({});\n";

test("finds the project's own entry files, likeliest first", () => {
  const dir = folderWith({
    'demo.py': WORKER,
    'src/agent.py': WORKER,
    'src/tools.py': 'from livekit.agents import function_tool\n',
    'phone/server/bot.py': BOT,
    'web/src/app/voice.ts': NODE_WORKER,
    'agent_sim.py': `import audiosim\n${WORKER}`,
    'test_agent.py': WORKER,
    'node_modules/x/agent.js': NODE_WORKER,
    'dist/main.js': NODE_WORKER,
    '.venv/agent.py': WORKER,
    'py312/pyvenv.cfg': '',
    'py312/agent.py': WORKER,
  });
  expect(entriesIn(dir).map(({ path, framework }) => [relative(dir, path), framework.name])).toEqual([
    ['src/agent.py', 'LiveKit Agents for Python'],
    ['demo.py', 'LiveKit Agents for Python'],
    ['phone/server/bot.py', 'Pipecat'],
    ['web/src/app/voice.ts', 'LiveKit Agents for Node'],
  ]);
});

test("a tool's required arguments are filled, and the caller says one that fits", () => {
  const schema = {
    properties: {
      guests: { type: 'integer', minimum: 1, maximum: 8 },
      day: { type: 'string', format: 'date' },
      room: { $ref: '#/$defs/Room' },
      city: { type: 'string' },
      note: { type: 'string' },
    },
    required: ['guests', 'day', 'room', 'city'],
    $defs: { Room: { enum: ['bar', 'garden'] } },
  };
  expect(sampleCall('bookVIPTable', schema)).toEqual({
    line: 'Please book vip table for Boston',
    pattern: 'book vip table for {words}',
    args: { guests: 1, day: '2030-01-15', room: 'bar', city: '{words}' },
    expected: { city: 'Boston' },
  });
});

test('the suite holds the real greeting and tool, passes, and fails on a broken agent', async () => {
  const { dir: cwd, edit } = bakeryWith('src');
  edit('src/baker.ts', 'ctx.userData.rolls += count;', 'process.exit(9);');
  const { status, stdout } = await audiosim(['init', '--json'], { cwd });
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { entry: 'src/main.ts', written: ['scenarios/first.yaml'], left_out: [] },
  ]);
  expect(existsSync(join(cwd, 'agent.sim.ts'))).toBe(false);
  const text = readFileSync(join(cwd, 'scenarios/first.yaml'), 'utf8');
  expect(text).toMatch(/^# .*mocked/m);
  expect(parse(text)).toMatchObject({ agent: { entry: '../src/main.ts' } });

  const failing = async () =>
    (JSON.parse((await audiosim(['run', '--json'], { cwd })).stdout) as Run).cases
      .filter((each) => each.status !== 'passed')
      .map(({ label }) => label);
  expect(await failing()).toEqual([]);
  edit('src/main.ts', 'Corner Bakery', 'Hello');
  edit('src/main.ts', 'minDelay: 1000', 'minDelay: 0');
  edit('src/main.ts', 'enabled: true', 'enabled: false');
  edit('src/baker.ts', 'orderRolls', 'order');
  expect(await failing()).toEqual([
    'it greets the caller',
    'a short pause does not end the turn',
    'the caller can barge in',
    'it calls orderRolls',
  ]);
}, 240_000);

test('when the call fails, init says why and what to do, and writes nothing', async () => {
  const { dir: cwd, edit } = bakeryWith('src');
  edit('src/main.ts', 'await session.start', "throw new Error('no oven');\nawait session.start");
  const before = readdirSync(cwd);
  const { status, stdout } = await audiosim(['init'], { cwd });
  expect(status).toBe(3);
  expect(stdout).toMatch(/no oven[^]*Nothing was written[^]*--entry FILE/);
  expect(readdirSync(cwd)).toEqual(before);
});

test('it names the other entry files, and keeps a suite that is there with no call', async () => {
  const cwd = folderWith({ 'bot.py': BOT, 'old bot.py': BOT, 'scenarios/first.yaml': 'mine' });
  const { status, stdout } = await audiosim(['init'], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Found bot\.py, on Pipecat[^]*--entry 'old bot\.py'[^]*Kept/);
  expect(readFileSync(join(cwd, 'scenarios/first.yaml'), 'utf8')).toBe('mine');
});

test.each([
  ['has no agent', {}, [], ['agent_sim.py', 'scenarios/first.yaml']],
  ['asks for one', { 'bot.py': BOT }, ['--module'], ['agent_sim.py', 'scenarios/first.yaml']],
  ['has a module', { 'bot.py': BOT, 'agent_sim.py': '' }, [], ['scenarios/first.yaml']],
])('the suite is for a module in a project that %s', async (_, files, flags, written) => {
  const cwd = folderWith({ 'requirements.txt': 'pipecat-ai', ...files });
  const { stdout } = await audiosim(['init', '--json', ...flags], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ framework: 'Pipecat', written });
  expect(readFileSync(join(cwd, 'scenarios/first.yaml'), 'utf8')).toContain('module: ../agent_sim.py');
});
