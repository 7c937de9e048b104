import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { needs } from '../support/needs.ts';
import { play } from '../support/play.ts';

const PYTHON = process.env.AUDIOSIM_TEST_PYTHON;
const TOLERANCE_MS = 30;
const REPLY = 'I can help with orders and returns and I can also tell you when each of our shops is open.';

interface Signals {
  barge_in: { time_to_yield_sec: number; talk_over_sec: number };
  latency: { response_gap_sec: number };
}

/** What hotato finds in the WAV about the caller's speech that starts at this time. */
function hotato(file: string, onsetMs: number): Signals {
  const args = [
    '-m',
    'hotato',
    'run',
    '--stereo',
    file,
    '--onset',
    String(onsetMs / 1000),
    '--format',
    'json',
  ];
  const { stdout, stderr } = spawnSync(PYTHON!, [...args, '--expect', 'yield', '--no-fail'], {
    encoding: 'utf8',
  });
  expect(stdout, stderr).not.toBe('');
  return (JSON.parse(stdout) as { events: { signals: Signals }[] }).events[0]!.signals;
}

test.for([
  { name: 'the defaults', settings: {} },
  {
    name: 'a quick stop and a slow voice',
    settings: { endpointing: { profile: 'pipecat' }, tts: { latency: '430ms' } },
  },
  {
    name: 'a buffer on a slow line',
    settings: { channel: { outbound: { playout_buffer: '300ms', delay: '130ms' } } },
  },
  { name: 'a telephone codec', settings: { channel: { codec: 'mulaw', outbound: { codec: 'mulaw' } } } },
])(
  'latency, overlap and yield time are within 30 ms of what hotato measures, with $name',
  async ({ settings }, context) => {
    const installed = PYTHON !== undefined && spawnSync(PYTHON, ['-c', 'import hotato']).status === 0;
    needs(context, 'a Python with hotato in AUDIOSIM_TEST_PYTHON', installed);
    const audioFile = join(folderWith(), 'call.wav');
    const turns = [
      { say: 'What can you help me with' },
      { say: 'No I want to cancel my order', start: { after: 'agent_speaking', by: '800ms' } },
    ];
    const { timing } = (await play({ ...settings, llm: { otherwise: REPLY }, turns }, { audioFile }))
      .turns[1]!;
    const { barge_in: bargeIn, latency } = hotato(audioFile, timing.speech_start_ms!);

    const ours = [timing.latency_ms!, timing.talk_over_ms!, timing.yield_ms!];
    const theirs = [latency.response_gap_sec, bargeIn.talk_over_sec, bargeIn.time_to_yield_sec];
    for (const [index, ms] of ours.entries()) {
      expect(ms).toBeGreaterThan(100);
      expect(Math.abs(ms - 1000 * theirs[index]!)).toBeLessThanOrEqual(TOLERANCE_MS);
    }
  },
);
