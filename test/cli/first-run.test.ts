import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audiosim, folderWith } from '../support/cli.ts';

test('the shipped scenarios exit 0 and show a mishearing being caught', async () => {
  const { status, stdout } = await audiosim(['run', '--transport', 'loopback']);
  expect(status).toBe(0);
  expect(stdout).toContain('heard  I need [fifty] tickets');
  expect(stdout).toContain('expected reserve(count: 15), got reserve(count: 50)');
});

test('--output, --frames and --audio describe the same call', async () => {
  const cwd = folderWith();
  await audiosim(
    [
      'run',
      '--demo',
      '--filter',
      'refund',
      '--output',
      'out/run.json',
      '--frames',
      'f.jsonl',
      '--audio',
      'wav',
    ],
    { cwd },
  );
  const text = readFileSync(join(cwd, 'out/run.json'), 'utf8');
  const [call] = JSON.parse(text).cases;
  const frames = readFileSync(join(cwd, 'f.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const inbound = frames.filter(
    (frame) => frame.frame_type === 'AudioRawFrame' && frame.direction === 'inbound',
  );
  expect(inbound.map((frame) => frame.timestamp_ms)).toEqual(
    Array.from({ length: call.simulated_ms / 20 }, (_, i) => 20 * (i + 1)),
  );
  expect([frames.at(-1).frame_type, call.session_events.at(-1).event]).toEqual([
    'EndFrame',
    'session_closed',
  ]);
  // 16 samples a millisecond, two channels, two bytes, after a 44-byte header.
  expect(readFileSync(join(cwd, call.audio))).toHaveLength(44 + call.simulated_ms * 16 * 2 * 2);
  expect(text).not.toContain(cwd);
});

test('init writes a suite that passes, keeps an edited one, and its hint makes it fail', async () => {
  const cwd = folderWith();
  expect((await audiosim(['run'], { cwd })).stderr).toContain('audiosim init');
  await audiosim(['init'], { cwd });
  expect((await audiosim(['run'], { cwd })).status).toBe(0);

  const edited = readFileSync(join(cwd, 'scenarios/first.yaml'), 'utf8').replace('# mishear', 'mishear');
  const other = folderWith({ 'scenarios/first.yaml': edited });
  expect((await audiosim(['init'], { cwd: other })).stdout).toContain('Kept');
  const failed = await audiosim(['run'], { cwd: other });
  expect(failed.status).toBe(1);
  expect(failed.stdout).toContain("audiosim run scenarios/first.yaml --filter 'first/a count is heard'");
});

test('a truncated recording exits 2 with the line that names it', async () => {
  const cwd = folderWith({
    'a.yaml': 'turns:\n  - play: cut.wav\n    text: hello\n',
    'cut.wav': readFileSync('fixtures/audio/refund.wav').subarray(0, 9000),
  });
  const { status, stdout, stderr } = await audiosim(['run', 'a.yaml'], { cwd });
  expect(status).toBe(2);
  expect(stdout + stderr).toMatch(/a\.yaml:2:11\s+cut\.wav/);
});

test.each([
  [['run', '--seeed', '1']],
  [['run', '--seed', 'x']],
  [['run', '--transport', 'lopback']],
  [['rnu']],
])('%j exits 2 with no stack trace', async (args) => {
  const { status, stderr } = await audiosim(args);
  expect(status).toBe(2);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('the schema knows the keys of a scenario file', async () => {
  const schema = JSON.parse((await audiosim(['schema'])).stdout);
  expect(Object.keys(schema.properties)).toEqual(
    expect.arrayContaining(['name', 'turns', 'scenarios', 'matrix', 'stt']),
  );
});
