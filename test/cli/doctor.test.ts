import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Diagnosis } from '../../src/cli/doctor/diagnosis.ts';
import { checkNode } from '../../src/cli/doctor/machine.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { freePort, livekitServer } from '../support/livekit-server.ts';

const NO_LIVEKIT = { LIVEKIT_URL: '', LIVEKIT_API_KEY: '', LIVEKIT_API_SECRET: '' };

async function doctor(cwd: string, env: NodeJS.ProcessEnv) {
  const { status, stdout, stderr } = await audiosim(['doctor', '--json'], {
    cwd,
    env: { ...NO_LIVEKIT, ...env },
  });
  const { checks } = JSON.parse(stdout) as { checks: Diagnosis[] };
  return {
    status,
    output: stdout + stderr,
    checks: Object.fromEntries(checks.map((check) => [check.name, check])),
  };
}

test('a sound set-up exits 0, and LiveKit is left alone when it is not configured', async () => {
  const cwd = folderWith({ 'scenarios/s.yaml': 'turns: [{ say: Hello }]' });
  const { status, stdout } = await audiosim(['doctor'], { cwd, env: NO_LIVEKIT });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /✓ voice[^]*✓ scenarios +1 case in 1 file[^]*- livekit +LIVEKIT_URL is not set[^]*No problem found/,
  );
});

test('each problem comes with its fix, and no secret is shown', async () => {
  const [key, secret] = ['APIkeyofthetest', 'a-secret-that-must-not-be-shown'];
  const cwd = folderWith({
    'scenarios/s.yaml': `
      required_env: [BOOKING_TOKEN]
      turns: [{ play: absent.wav, text: Hello }]
      scenarios: [{ label: node, agent: { module: a.ts } }, { label: python, agent: { module: a.py, python: no-such-python } }]`,
    'scenarios/a.ts': '',
    'scenarios/a.py': '',
    'node_modules/@livekit/agents/package.json': '{ "version": "1.99.0" }',
    '.env.local': `LIVEKIT_URL=ws://127.0.0.1:${await freePort()}\nLIVEKIT_API_KEY=${key}\nLIVEKIT_API_SECRET=${secret}`,
  });
  const { status, output, checks } = await doctor(cwd, {
    AUDIOSIM_CACHE_DIR: join(cwd, 'scenarios/a.ts/cache'),
  });
  const fixed = (state: string, fix: string) => ({ status: state, fix: expect.stringContaining(fix) });
  expect(checks).toMatchObject({
    cache: fixed('warning', 'AUDIOSIM_CACHE_DIR'),
    '@livekit/agents': fixed('warning', 'npm install @livekit/agents@'),
    python: fixed('problem', 'agent.python'),
    scenarios: fixed('problem', 'check the path'),
    variables: fixed('problem', 'set BOOKING_TOKEN'),
    livekit: { ...fixed('problem', 'start it'), class: 'infra' },
  });
  expect(status).toBe(2);
  expect(output).not.toMatch(new RegExp(`${key}|${secret}`));
});

test("Whisper's package is looked for in the project, and is a problem only where a scenario needs it", async () => {
  const scenario = { 'scenarios/s.yaml': '{ stt: { model: whisper }, turns: [{ say: Hello }] }' };
  const library = { 'node_modules/@huggingface/transformers/index.js': '' };
  expect(await doctor(folderWith(scenario), {})).toMatchObject({
    status: 2,
    checks: { whisper: { status: 'skipped' }, scenarios: { fix: expect.stringContaining('npm install') } },
  });
  expect(await doctor(folderWith({ ...scenario, ...library }), {})).toMatchObject({
    status: 0,
    checks: { whisper: { status: 'ok' } },
  });
});

test('a real server is reached and left empty, and a wrong secret is told apart', async (context) => {
  const server = await livekitServer(context);
  expect((await doctor(folderWith(), server.env)).checks.livekit?.status).toBe('ok');
  expect(await server.roomNames()).toEqual([]);
  const { status, checks } = await doctor(folderWith(), {
    ...server.env,
    LIVEKIT_API_SECRET: 'x'.repeat(40),
  });
  expect([status, checks.livekit?.fix]).toEqual([3, expect.stringContaining('LIVEKIT_API_SECRET belongs')]);
});

test("Node is held to the package's engines", () => {
  const versions = ['20.18.3', '20.19.0', '21.7.0', '22.11.0', '22.12.0', '24.0.0'];
  expect(versions.filter((version) => checkNode(version).status === 'ok')).toEqual([
    '20.19.0',
    '22.12.0',
    '24.0.0',
  ]);
});
