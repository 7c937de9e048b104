import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sessionSocket } from '../../src/debugger/address.ts';
import { ask } from '../../src/debugger/client.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const SETTINGS = `
llm:
  greeting: Hello.
  rules:
    - { when: balance, say_first: One moment., call: { name: balance }, say: It is ten dollars. }
    - { when: "{n:number} tickets", call: { name: reserve, args: { n: "{n}" } }, say: "I have reserved {n} tickets for the evening show." }
tools: { balance: { takes: 10s }, reserve: {} }
`;

const echo = (word: string) => `
import { defineAgent } from 'audiosim';
export default defineAgent(({ line, stt, tts }) => {
  const stream = stt.open(async ({ kind, text }) => {
    if (kind !== 'final') return;
    console.log('got', text);
    if (text === 'crash') throw new Error('it broke');
    line.send({ kind: 'audio', pcm: (await tts.say('${word}')).pcm, rateHz: 16000 });
  });
  line.onPacket((packet) => packet.kind === 'audio' && stream.push(packet.pcm));
});`;

function project(files: Record<string, string>) {
  const cwd = folderWith(files);
  onTestFinished(async () => {
    await ask(cwd, { command: 'stop' });
  });
  const debug = async (...args: string[]) => {
    const { status, stdout } = await audiosim(['debug', ...args, '--json'], { cwd });
    return { exit: status, ...JSON.parse(stdout) };
  };
  return { cwd, debug };
}

function isAlive(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('a conversation goes turn by turn, and passes once it is saved', async () => {
  const { cwd, debug } = project({ 'bank.yaml': SETTINGS });
  expect(await debug('start', 'bank.yaml')).toMatchObject({ exit: 0, greeting: 'Hello.' });
  expect(statSync(dirname(sessionSocket(cwd))).mode & 0o777).toBe(0o700);

  expect(await debug('say', 'My balance')).toMatchObject({
    exit: 0,
    reply_played: 'One moment. It is ten dollars.',
  });
  expect(
    await debug(
      'say',
      'fifteen tickets',
      '--mishear',
      'fifteen=fifty',
      '--interrupt',
      'No wait, stop, that is wrong',
    ),
  ).toMatchObject({
    heard: ['fifty tickets'],
    tool_calls: [{ name: 'reserve', arguments: { n: 50 } }],
    reply_cut_off: true,
    interruption: { barge_in: 'yields' },
  });
  expect(await debug('say', 'one [pause 900ms] two')).toMatchObject({ exit: 1, heard: ['one', 'two'] });
  expect(await debug('say', 'one', '--mishear', 'two=three')).toMatchObject({ exit: 2 });
  expect((await debug('history')).history).toContainEqual({ role: 'tool_call', text: 'reserve {"n":50}' });

  await debug('save', 'kept/call.yaml');
  const { status, cases } = JSON.parse((await audiosim(['run', 'kept', '--json'], { cwd })).stdout);
  expect([status, cases[0].turns.length]).toEqual(['passed', 4]);
});

test('a crash ends the call but not the session, and a restart picks up edited code', async () => {
  const { cwd, debug } = project({ 'agent.mjs': echo('Old') });
  await debug('start', 'agent.mjs');
  expect(await debug('say', 'hello', '--logs')).toMatchObject({
    reply_played: 'Old',
    logs: [{ turn: 1, text: 'got hello' }],
  });
  expect(await debug('say', 'crash')).toMatchObject({
    exit: 3,
    error: { message: expect.stringContaining('it broke') },
  });
  writeFileSync(join(cwd, 'agent.mjs'), echo('New'));
  await debug('restart');
  expect(await debug('say', 'hello')).toMatchObject({ turn: 1, reply_played: 'New' });
});

test('text mode gives no verdict and says why, and a killed session is noticed and cleared', async () => {
  const { debug } = project({ 'bank.yaml': SETTINGS });
  const { pid } = await debug('start', 'bank.yaml', '--text');
  expect(await debug('say', 'two tickets')).toMatchObject({
    verdict: null,
    tool_calls: [{ arguments: { n: 2 } }],
    warning: expect.stringContaining('proves nothing'),
  });
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(await debug('status')).toEqual({ exit: 2, running: false, cleared_stale: true });
  expect(await debug('status')).toMatchObject({ cleared_stale: false });
});

test('a session that is left alone ends itself', async () => {
  const { cwd, debug } = project({});
  expect(await debug('start', '--idle', '200ms')).toMatchObject({ exit: 0 });
  await expect
    .poll(() => statSync(sessionSocket(cwd), { throwIfNoEntry: false }), { timeout: 30_000 })
    .toBeUndefined();
});
