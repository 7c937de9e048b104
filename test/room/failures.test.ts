import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { BIN } from '../support/cli.ts';
import { livekitServer } from '../support/livekit-server.ts';
import { folderFor, publishing, RUN, runInRoom, startWorker, WORKER } from './rig.ts';

const LONG_CALL = { turns: [{ say: 'Hello there' }, { silence: '60s' }] };
const STUCK = 'export default { start: () => new Promise(() => {}) };';
const LISTENER = 'export default { start: async () => ({ observes: [], stop: async () => ({}) }) };';

test.for([
  ['LIVEKIT_API_KEY', 'it does not know LIVEKIT_API_KEY'],
  ['LIVEKIT_API_SECRET', 'check that LIVEKIT_API_SECRET belongs to'],
] as const)('a wrong %s is named, and no secret is shown', async ([name, message], context) => {
  const server = await livekitServer(context);
  const env = { ...server.env, [name]: 'wrong-but-still-somebody-s-secret-value' };
  const { status, result, everything } = await runInRoom(LONG_CALL, env);
  expect([status, result.error?.message]).toEqual([3, expect.stringContaining(message)]);
  for (const secret of [env.LIVEKIT_API_KEY, env.LIVEKIT_API_SECRET, 'eyJ'])
    expect(everything).not.toContain(secret);
});

test('a worker that never joins is waited for no longer than the timeout', async (context) => {
  const server = await livekitServer(context);
  const { status, result } = await runInRoom({ ...LONG_CALL, ...WORKER, timeout: '1s' }, server.env);
  expect(result.error?.message).toContain('no worker named "box-office" joined the room within 1 s');
  expect(status).toBe(3);
  expect(await server.roomNames()).toEqual([]);
});

test('a worker that leaves, one that dies and one that hangs up are told apart', async (context) => {
  const server = await livekitServer(context);
  await startWorker(context, 'Node', server);
  const scenarios = [['leave'], ['die'], ['goodbye'], ['leave', 'agent']].map(([word, ended_by], index) => ({
    label: String(index),
    userdata: { transcripts: ['Hello there', word] },
    turns: [
      { say: 'Hello there' },
      { say: 'That is enough', expect: { turns: 0, heard: 'any' } },
      { silence: '40s', start: { after: 'caller_done' } },
    ],
    expect: { ended_by },
  }));
  const { status, cases } = await runInRoom({ ...WORKER, first_speaker: 'agent', scenarios }, server.env);
  expect(cases.map(({ error, ended_by }) => error?.message ?? ended_by)).toEqual([
    expect.stringContaining('left the room during the call'),
    expect.stringContaining('as if its process had died'),
    'agent',
    'agent',
  ]);
  for (const { turns } of cases)
    expect(turns[0]).toMatchObject({ heard: ['Hello there'], reply: 'Very well' });
  expect(status).toBe(3);
  expect(await server.roomNames()).toEqual([]);
});

test.for(['the built-in agent', 'a worker'])(
  'a server that dies is not taken for %s leaving, and the turns so far are kept',
  async (agent, context) => {
    const server = await livekitServer(context);
    const worker = agent === 'a worker' && {
      ...WORKER,
      first_speaker: 'agent',
      userdata: { transcripts: ['Hello there'] },
    };
    if (worker) await startWorker(context, 'Node', server);
    const running = runInRoom({ ...LONG_CALL, ...worker }, server.env);
    await publishing(server, 2);
    await sleep(8000);
    await server.kill();
    const { status, result } = await running;
    expect(result.error).toEqual({
      class: 'infra',
      message: expect.stringContaining('was lost during the call'),
    });
    expect(result.turns[0]!.heard).toEqual(['Hello there']);
    expect(status).toBe(3);
  },
);

test.for([
  ['as the room opens', {}, 0],
  ['while a worker is awaited', WORKER, 1],
  ['during a call', {}, 2],
  ['while a module hangs in its start', { agent: { module: 'stuck.js' } }, 2],
  ["during a module's call", { agent: { module: 'agent.js' } }, 2],
] as const)('Ctrl-C %s deletes the room', async ([, settings, publishers], context) => {
  const server = await livekitServer(context);
  const cwd = folderFor({ ...LONG_CALL, ...settings }, { 'agent.js': LISTENER, 'stuck.js': STUCK });
  const child = spawn(process.execPath, [BIN, ...RUN], {
    cwd,
    env: { ...process.env, ...server.env },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  if (publishers > 0) await publishing(server, publishers);
  else
    await vi.waitFor(async () => expect(await server.roomNames()).toHaveLength(1), {
      timeout: 60_000,
      interval: 5,
    });
  if (publishers === 2) await sleep(2000);
  child.kill('SIGINT');
  expect(await exited).toEqual([130, null]);
  expect(await server.roomNames()).toEqual([]);
});
