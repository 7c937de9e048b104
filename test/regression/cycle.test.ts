import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audiosim, BIN, folderWith } from '../support/cli.ts';
import { needsProgram, needsTime } from '../support/needs.ts';

needsTime();

/** Books what it hears. The fixed one asks again when the count is implausible. */
const agent = (limit: number) => `
import { defineAgent } from 'audiosim';
export default defineAgent(({ line, stt, tts }) => {
    const state = { booked: null };
    const stream = stt.open(async (event) => {
      if (event.kind !== 'final') return;
      const count = event.text.includes('fifty') ? 50 : 15;
      if (count <= ${limit}) state.booked = count;
      const { pcm } = await tts.say(count <= ${limit} ? 'Booked.' : 'How many?');
      line.send({ kind: 'audio', pcm, rateHz: 16000 });
    });
    line.onPacket((packet) => packet.kind === 'audio' && stream.push(packet.pcm));
    return { observes: ['transcripts'], state: () => state };
});`;

const SUITE = `
agent: { module: ../agent.mjs }
first_speaker: caller
stt: { mishear: [{ replace: fifteen, with: fifty }] }
turns:
  - say: I need fifteen tickets
expect: { state: { booked: null } }
`;

const PLAYS = 'turns: [{ play: order.wav, text: sixty tickets please }]';

test('a promoted failure fails for the same reason, and passes once the agent is fixed', async () => {
  const cwd = folderWith({ 'package.json': '{}', 'agent.mjs': agent(100), 'scenarios/order.yaml': SUITE });
  expect((await audiosim(['run', '--output', 'run.json'], { cwd })).status).toBe(1);
  expect(
    (await audiosim(['promote-to-regression', 'run.json', '--output', 'a/b/kept.yaml'], { cwd })).status,
  ).toBe(0);
  expect(readFileSync(join(cwd, 'a/b/kept.yaml'), 'utf8')).toContain(
    'mishear: [ { replace: fifteen, with: fifty } ]',
  );

  const again = JSON.parse((await audiosim(['run', 'a', '--json'], { cwd })).stdout);
  expect(
    again.cases[0].checks.filter((check: { status: string }) => check.status === 'failed'),
  ).toMatchObject([{ name: 'state' }]);

  writeFileSync(join(cwd, 'agent.mjs'), agent(20));
  expect((await audiosim(['run', 'a'], { cwd })).status).toBe(0);
  const replayed = await audiosim(['replay', 'run.json'], { cwd });
  expect(replayed.status).toBe(1);
  expect(replayed.stdout).toContain('agent.mjs has changed since the run');
  expect(replayed.stdout).toMatch(/first difference/);
});

test('a run replays without its scenario file, and says when a recording is gone', async () => {
  const cwd = folderWith({ 'order.yaml': PLAYS, 'order.wav': readFileSync('fixtures/audio/order.wav') });
  await audiosim(['run', 'order.yaml', '--output', 'run.json'], { cwd });
  rmSync(join(cwd, 'order.yaml'));
  const same = await audiosim(['replay', 'run.json', '--json'], { cwd });
  expect([same.status, JSON.parse(same.stdout).diverged]).toEqual([0, 0]);

  const run = JSON.parse(readFileSync(join(cwd, 'run.json'), 'utf8'));
  run.cases[0].scenario.endpointing = { min_delay: '700ms' };
  writeFileSync(join(cwd, 'slower.json'), JSON.stringify(run));
  const { divergence } = JSON.parse((await audiosim(['replay', 'slower.json', '--json'], { cwd })).stdout)
    .cases[0];
  expect(divergence).toMatchObject({ turn: 1, at_ms: run.cases[0].turns[0].commits[0].at_ms });

  rmSync(join(cwd, 'order.wav'));
  expect(await audiosim(['replay', 'run.json'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs order.wav, which is missing'),
  });
});

test('compare exits 1 on a regression, and 2 on a file that is truncated or from a later format', async () => {
  const cwd = folderWith();
  await audiosim(['run', '--demo', '--output', 'run.json'], { cwd });
  await audiosim(['run', '--demo', '--filter', 'refund', '--output', 'fewer.json'], { cwd });
  await audiosim(['baseline', 'run.json', '--output', 'base.json'], { cwd });
  const text = readFileSync(join(cwd, 'run.json'), 'utf8');
  writeFileSync(join(cwd, 'cut.json'), text.slice(0, 5000));
  writeFileSync(join(cwd, 'later.json'), text.replace('run.v1', 'run.v2'));

  const [same, fewer, cut, later] = await Promise.all(
    ['run', 'fewer', 'cut', 'later'].map((name) =>
      audiosim(['compare', 'base.json', `${name}.json`, '--json'], { cwd }),
    ),
  );
  expect([same!.status, JSON.parse(same!.stdout).findings]).toEqual([0, []]);
  expect(fewer!.status).toBe(1);
  expect(cut).toMatchObject({ status: 2, stderr: expect.stringMatching(/^cut.json:\d+ {2}is truncated/) });
  expect(later).toMatchObject({ status: 2, stderr: expect.stringContaining('later format') });
});

test('a write that runs out of room leaves the old baseline whole', async (context) => {
  needsProgram(context, 'prlimit');
  const cwd = folderWith({ 'base.json': 'the old baseline' });
  await audiosim(['run', '--demo', '--output', 'run.json'], { cwd });
  const args = ['--fsize=500', process.execPath, BIN, 'baseline', 'run.json', '--output', 'base.json'];
  const { status, stderr } = spawnSync('prlimit', args, { cwd, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('base.json  cannot be written')]);
  expect(readFileSync(join(cwd, 'base.json'), 'utf8')).toBe('the old baseline');
  expect(readdirSync(cwd).sort()).toEqual(['base.json', 'run.json']);
});
