import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { audiosim, BIN, folderWith } from '../support/cli.ts';
import { freePort } from '../support/livekit-server.ts';
import { AGENTS, BOX_OFFICE, call, isRunning, OFFLINE, OWN, phone } from './rig.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const PATIENTLY = { timeout: 60_000, interval: 20 };
const RUN = ['run', 'call.json', '--transport', 'twilio'];

function start(program: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const child = spawn(process.execPath, program, { cwd, env: { ...process.env, ...OFFLINE, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, output, closed: once(child, 'close') };
}

test.each(['SIGINT', 'SIGKILL'] as const)(
  'an agent and its child that ignore SIGINT end when audiosim gets %s',
  async (signal) => {
    const cwd = folderWith({
      'call.json': JSON.stringify({ ...OWN, agent: phone('stubborn'), turns: [{ silence: '60s' }] }),
    });
    const PID_FILE = join(cwd, 'pids');
    const { child, closed } = start([BIN, ...RUN], cwd, { PID_FILE });
    await vi.waitFor(() => expect(readFileSync(PID_FILE, 'utf8')).toMatch(/\d \d/), PATIENTLY);
    const pids = readFileSync(PID_FILE, 'utf8').split(' ').map(Number);
    expect(pids.map(isRunning)).toEqual([true, true]);
    child.kill(signal);
    await closed;
    await vi.waitFor(() => expect(pids.map(isRunning)).toEqual([false, false]), PATIENTLY);
  },
);

test("a crash gives exit status 3 and shows the agent's last lines, less the secrets of its .env", async () => {
  const command = [process.execPath, '-e', "console.error('refused: sk-hunter2-hunter2'); process.exit(1)"];
  const cwd = folderWith({
    'call.json': JSON.stringify({
      agent: { command, url: 'ws://127.0.0.1:{port}' },
      turns: [{ say: 'Hello' }],
    }),
    '.env': 'VENDOR_API_KEY=sk-hunter2-hunter2',
  });
  const { status, stdout } = await audiosim(RUN, { cwd, env: OFFLINE });
  expect(status).toBe(3);
  expect(stdout).toContain('refused: [VENDOR_API_KEY]');
});

test('an agent started by hand reaches the stand-ins of a run through audiosim serve, and its rules between runs', async () => {
  const port = await freePort();
  const scenario = {
    agent: { url: `ws://127.0.0.1:${port}` },
    first_speaker: 'caller',
    llm: BOX_OFFICE.llm,
    tts: 'own',
    turns: [
      {
        say: 'Two tickets',
        mishear: 'Nine tickets',
        expect: { tools: [{ name: 'reserve', args: { count: 9 } }] },
      },
    ],
  };
  const cwd = folderWith({ 'call.json': JSON.stringify(scenario) });
  const serve = start([BIN, 'serve', 'call.json', '--port', '0', '--json'], cwd, {});
  await vi.waitFor(() => expect(serve.output.stdout, serve.output.stderr).toContain('\n'), PATIENTLY);
  const { env } = JSON.parse(serve.output.stdout) as { env: Record<string, string> };
  start([join(AGENTS, 'phone.js'), String(port)], cwd, env);

  const run = await audiosim(RUN, { cwd, env: OFFLINE });
  expect(run.status, run.stdout).toBe(0);

  const body = JSON.stringify({ model: 'any', messages: [{ role: 'user', content: 'Hello' }] });
  const answer = await fetch(`${env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body });
  expect(await answer.json()).toMatchObject({ choices: [{ message: { content: 'Okay.' } }] });
  const { WebSocket } = await import('ws');
  const [, reason] = await once(
    new WebSocket(`${env.AUDIOSIM_DEEPGRAM_URL}/v1/listen?encoding=linear16`),
    'close',
  );
  expect(String(reason)).toContain('no audiosim run is under way');

  serve.child.kill('SIGINT');
  expect(await serve.closed).toEqual([0, null]);
  expect(existsSync(join(cwd, '.audiosim'))).toBe(false);
});

test('with neither a command nor serve, the three ways out are shown', async () => {
  const { error } = await call('twilio', {
    agent: { url: `ws://127.0.0.1:${await freePort()}` },
    turns: [{ say: 'Hello' }],
  });
  expect(error?.class).toBe('config');
  expect(error?.message).toMatch(/command[^]*audiosim serve[^]*\{ stt: own, llm: own, tts: own \}/);
});

test('an address that nothing listens on is given up on after the timeout', async () => {
  const agent = { url: `ws://127.0.0.1:${await freePort()}/ws?token=hunter2` };
  const { error } = await call('twilio', { ...OWN, timeout: '300ms', agent, turns: [{ say: 'Hello' }] });
  expect(error).toEqual({
    class: 'infra',
    message: expect.stringMatching(/^nothing listened on ws:\/\/127.0.0.1:\d+ within 0.3 s/),
  });
});
