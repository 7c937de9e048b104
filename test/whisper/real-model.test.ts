import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import type { Run } from '../../src/artifact/run.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { importCall } from '../../src/importing/import-call.ts';
import { encodeWav } from '../../src/pcm/write-wav.ts';
import { compareTexts } from '../../src/text/compare.ts';
import { humanCall } from '../importing/rig.ts';
import { audiosim } from '../support/cli.ts';
import { play } from '../support/play.ts';
import { projectWithWhisper } from './rig.ts';

const NOISY = `
stt: { model: whisper }
channel: { codec: mulaw, noise: { kind: white, snr_db: 6 } }
turns:
  - say: Book sixteen seats for Thursday under Siobhan
`;

test('a mishearing on a noisy line is found, repeats, and is promoted to fail the same way without Whisper', async (context) => {
  const { dir: cwd } = projectWithWhisper(context, { 'noisy.yaml': NOISY });
  const run = async (file: string) => {
    const { status } = await audiosim(['run', file, '--output', `${file}.json`], { cwd });
    const [result] = (JSON.parse(readFileSync(join(cwd, `${file}.json`), 'utf8')) as Run).cases;
    const failed = result!.checks.filter((check) => check.status === 'failed').map(({ name }) => name);
    return { status, failed, heard: result!.turns[0]!.heard, edits: result!.turns[0]!.edits };
  };
  const found = await run('noisy.yaml');
  expect(found).toMatchObject({ status: 1, failed: ['heard'] });
  expect(new Set(found.edits.map(({ cause }) => cause))).toEqual(new Set([null]));
  expect((await audiosim(['replay', 'noisy.yaml.json'], { cwd })).stdout).toContain('1 the same, 0 diverged');

  rmSync(join(cwd, 'node_modules'));
  expect(await audiosim(['replay', 'noisy.yaml.json'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install --save-dev @huggingface/transformers'),
  });
  await audiosim(['promote', 'noisy.yaml.json', '--output', 'pinned.yaml'], { cwd });
  const pinned = await run('pinned.yaml');
  expect(pinned).toMatchObject({ status: 1, failed: ['heard'] });
  expect(pinned.heard.map((text) => compareTexts(found.heard[0]!, text).verdict)).toEqual(['exact']);
});

test('clear speech is heard after the stated latency, and silence and hiss are not heard at all', async (context) => {
  const { dir } = projectWithWhisper(context);
  const turns = [{ silence: '3s' }, { say: 'I need fifteen tickets' }, { silence: '3s' }];
  const clean = await play({ stt: { model: 'whisper', latency: '700ms' }, turns }, { dir });
  const finals = clean.session_events.filter(
    ({ event, role }) => event === 'transcript_final' && role === 'user',
  );
  expect(finals.map(({ timestamp_ms }) => timestamp_ms - clean.turns[1]!.timing.speech_end_ms!)).toEqual([
    expect.closeTo(700, -1.5),
  ]);
  expect(clean.status).toBe('passed');
  const hiss = await play(
    { stt: { model: 'whisper' }, channel: { noise: { kind: 'white', snr_db: 25 } }, turns },
    { dir },
  );
  expect(hiss.turns.map(({ transcribed }) => transcribed.length)).toEqual([0, 1, 0]);
});

test("a LiveKit session hears through a model in the user's folder, on the virtual clock", async (context) => {
  const { dir, model } = projectWithWhisper(context);
  await play({ stt: { model: 'whisper' }, turns: [{ silence: '20ms' }] }, { dir });
  const scenario = {
    agent: { module: join(PACKAGE_ROOT, 'test/whisper/session.sim.ts') },
    stt: { model: relative(dir, model) },
    turns: [{ say: 'I need fifteen tickets' }],
  };
  expect(await play(scenario, { dir })).toMatchObject({ status: 'passed', clock: 'virtual', error: null });
});

test('with no transcript, import writes what Whisper hears', async (context) => {
  const { caller, agent } = humanCall(context, [
    { who: 'Agent', text: 'seven of clubs', afterMs: 300 },
    { who: 'Caller', text: 'Please enter your password followed by the pound key.', afterMs: 700 },
  ]);
  const { dir } = projectWithWhisper(context, { 'call.wav': encodeWav([caller, agent]) });
  const { scenario } = await importCall(join(dir, 'call.wav'), { output: join(dir, 'call.yaml') });
  expect(scenario.turns.map(({ text }) => text)).toEqual([
    expect.stringMatching(/please enter your password/i),
  ]);
});
