import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { livekitServer } from '../support/livekit-server.ts';
import { publishing, runInRoom } from './rig.ts';

const verdicts = ({ id, status, checks, turns }: CaseResult) => ({
  id,
  status,
  checks: checks.map((check) => [check.name, check.status]),
  heard: turns.map(({ heard }) => heard),
});

test('the shipped scenarios give the verdicts that they give on loopback, with only JSON printed', async (context) => {
  const server = await livekitServer(context);
  const run = async (transport: string) => {
    const { stdout } = await audiosim(['run', '--json', '--transport', transport], { env: server.env });
    return (JSON.parse(stdout) as { cases: CaseResult[] }).cases.map(verdicts);
  };
  expect(await run('livekit')).toEqual(await run('loopback'));
  expect(await server.roomNames()).toEqual([]);
});

test("a mock's hang-up waits behind the goodbye, as on loopback", async (context) => {
  const server = await livekitServer(context);
  const file = join(PACKAGE_ROOT, 'catalogue/29-cut-off-goodbye.yaml');
  const { stdout } = await audiosim(['run', file, '--json', '--transport', 'livekit'], { env: server.env });
  expect((JSON.parse(stdout) as { cases: CaseResult[] }).cases).toMatchObject([
    { status: 'passed', turns: [{ reply_played: 'Thank you for calling, and have a good day.' }] },
  ]);
});

test('interruptions, keys, a mute, a bad line and a transfer work as on loopback', async (context) => {
  const server = await livekitServer(context);
  const { status, stdout } = await runInRoom(
    `
llm:
  rules:
    - { when: terms, say: 'These are the terms, and there are a great many of them, which I shall now read to the end' }
    - { when: person, call: { name: transfer } }
  otherwise: Very well
tools: { transfer: { ends_call: transfer } }
scenarios:
  - label: yields
    turns:
      - { say: Read the terms, expect: { reply: { contains: these are, not_contains: the end } } }
      - { say: No stop that is enough, start: { after: { agent_says: are } }, expect: { barge_in: yields } }
  - label: resumes
    turns:
      - { say: Read the terms, expect: { reply: { contains: the end } } }
      - say: Nothing that it will understand
        stt: { finals: missing, interims: none }
        start: { after: agent_speaking, by: 500ms }
        expect: { barge_in: resumes }
  - label: the rest
    channel: { preset: voip, loss: { rate: 0 } }
    turns:
      - { dtmf: { digits: '0*9#D', as: events }, expect: { dtmf: '0*9#D' } }
      - mute: 1s
      - { say: Get me a person, expect: { heard: as_sent } }
    expect: { ended_by: transfer }
`,
    server.env,
  );
  expect(status, stdout).toBe(0);
});

test("a module's hang-up gets through, and the caller is in the room as a phone", async (context) => {
  const server = await livekitServer(context);
  const module = `export default { async start(line, { clock }) {
    clock.at(clock.now() + 48_000, () => line.send({ kind: 'hangup' }));
    return { observes: [], stop: async () => ({}) };
  } };`;
  const running = runInRoom(
    {
      agent: { module: 'agent.js' },
      caller: { attributes: { 'sip.phoneNumber': '+15550100' } },
      turns: [{ silence: '30s' }],
    },
    server.env,
    { files: { 'agent.js': module } },
  );
  const caller = await server.api.getParticipant(await publishing(server, 2), 'audiosim-caller');
  expect(caller.toJson()).toMatchObject({ kind: 'SIP', attributes: { 'sip.phoneNumber': '+15550100' } });
  expect((await running).result.ended_by).toBe('agent');
});

test('a program that makes calls one after another, and at once, exits by itself', async (context) => {
  const server = await livekitServer(context);
  const from = (file: string) => JSON.stringify(pathToFileURL(join(PACKAGE_ROOT, 'dist/call', file)));
  const cwd = folderWith({
    'calls.mjs': `import { checkedCasesFrom } from ${from('load.js')};
      import { runCase } from ${from('run-case.js')};
      const [hello] = checkedCasesFrom({ turns: [{ say: 'Hello there' }] }, { transport: 'livekit', dir: process.cwd() });
      const call = async () => (await runCase(hello)).result.status;
      console.log(await call(), ...(await Promise.all([call(), call()])));`,
  });
  const { stdout } = await promisify(execFile)(process.execPath, ['calls.mjs'], {
    cwd,
    env: server.env,
    timeout: 90_000,
  });
  expect(stdout).toBe('passed passed passed\n');
});
