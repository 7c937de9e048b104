import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Utterance } from '../../src/contracts/speech.ts';
import { toBytes } from '../../src/pcm/frames.ts';
import { cacheDir, prune } from '../../src/tts-fake/cache.ts';
import { RENDER_VERSION } from '../../src/tts-fake/render.ts';
import { scratchFolder } from '../pcm/rig.ts';

const root = scratchFolder();
let folder: string;

beforeEach(({ task }) => {
  vi.stubEnv('AUDIOSIM_CACHE_DIR', join(root, task.id));
  folder = join(root, task.id, 'voice');
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** The voice as a new process has it, with nothing in memory. */
async function freshVoice(): Promise<typeof import('../../src/tts-fake/voice.ts').speak> {
  vi.resetModules();
  return (await import('../../src/tts-fake/voice.ts')).speak;
}

function digest({ pcm, words }: Utterance): string {
  return createHash('sha256').update(toBytes(pcm)).update(JSON.stringify(words)).digest('hex').slice(0, 16);
}

async function sayAfresh(text = 'no, thanks'): Promise<string> {
  return digest((await freshVoice())([text], { voice: 'kal16' }));
}

test('a second process gets the same bytes without loading Flite', async () => {
  const cold = await sayAfresh();
  const compile = vi.spyOn(WebAssembly, 'Module');
  expect(await sayAfresh()).toBe(cold);
  expect(compile).not.toHaveBeenCalled();
});

test('the voice, the rate and the punctuation each have their own entry', async () => {
  const speak = await freshVoice();
  speak(['no'], { voice: 'rms' });
  speak(['no'], { voice: 'slt' });
  speak(['no'], { voice: 'rms', rate: 1.5 });
  speak(['no?'], { voice: 'rms' });
  expect(readdirSync(folder).length).toBe(4);
});

test('texts that sound the same keep their own spelling', async () => {
  const speak = await freshVoice();
  expect(['two', '2'].map((text) => speak([text], { voice: 'kal16' }).words[0]!.text)).toEqual(['two', '2']);
});

test('changing the audio that was handed out does not change the next', async () => {
  const speak = await freshVoice();
  const first = speak(['no'], { voice: 'kal16' });
  const before = digest(first);
  first.pcm.fill(0);
  expect(digest(speak(['no'], { voice: 'kal16' }))).toBe(before);
});

test.for([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (entry: Buffer) => entry.subarray(0, -100)],
  ['changed in one bit', (entry: Buffer) => entry.map((byte, i) => (i === 500 ? byte ^ 1 : byte))],
] as const)('an entry that is %s is made again', async ([, damage]) => {
  const cold = await sayAfresh();
  const path = join(folder, readdirSync(folder)[0]!);
  const entry = readFileSync(path);
  writeFileSync(path, damage(entry));
  expect(await sayAfresh()).toBe(cold);
  expect(readFileSync(path).equals(entry)).toBe(true);
});

test('the voice works when the cache cannot be written', async () => {
  const cached = await sayAfresh();
  writeFileSync(join(root, 'file'), '');
  vi.stubEnv('AUDIOSIM_CACHE_DIR', join(root, 'file', 'cache'));
  expect(await sayAfresh()).toBe(cached);
});

test('processes that write the same entries at once agree and leave one file each', async () => {
  const script = `
    import { speak } from ${JSON.stringify(new URL('../../dist/tts-fake/voice.js', import.meta.url))};
    console.log(JSON.stringify(['one', 'two'].map((text) => speak([text], { voice: 'kal16' }))));`;
  const runs = await Promise.all(
    [1, 2].map(() => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script])),
  );
  expect(new Set(runs.map((run) => run.stdout)).size).toBe(1);
  expect(readdirSync(folder).length).toBe(2);
});

test('pruning removes the oldest entries and nothing that is not an entry', () => {
  mkdirSync(folder, { recursive: true });
  const names = ['notes.txt', ...['b', 'a', 'c'].map((digit) => `${digit.repeat(64)}.speech`)];
  names.forEach((name, age) => {
    writeFileSync(join(folder, name), Buffer.alloc(10));
    utimesSync(join(folder, name), age, age);
  });
  prune(folder, 25);
  expect(readdirSync(folder).sort()).toEqual([names[2], names[3], 'notes.txt']);
});

test.skipIf(process.platform === 'win32')(
  'the cache follows XDG_CACHE_HOME unless it has its own setting',
  () => {
    vi.stubEnv('XDG_CACHE_HOME', '/var/cache');
    vi.stubEnv('AUDIOSIM_CACHE_DIR', '/srv/voices');
    expect(cacheDir()).toBe('/srv/voices');
    vi.stubEnv('AUDIOSIM_CACHE_DIR', '');
    expect(cacheDir()).toBe('/var/cache/audiosim');
  },
);

test('the voice reads neither the clock nor Math.random', async () => {
  const speak = await freshVoice();
  const spies = [vi.spyOn(Date, 'now'), vi.spyOn(performance, 'now'), vi.spyOn(Math, 'random')];
  speak(['no'], { voice: 'rms' });
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([0, 0, 0]);
});

test('the audio does not change unless RENDER_VERSION does, or users would keep stale entries', async () => {
  expect([RENDER_VERSION, await sayAfresh()]).toEqual([1, 'a56bc3fb61e22589']);
});
