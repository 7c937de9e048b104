import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resample } from '../../src/pcm/resample.ts';
import { encodeWav } from '../../src/pcm/write-wav.ts';
import { readAudio } from '../support/read-audio.ts';
import { largestDifference, scratchFolder, sine } from './rig.ts';

const path = join(scratchFolder(), 'call.wav');
const shownAs = 'call.wav';

test('channels are averaged unless one is chosen', async () => {
  const wav = encodeWav([Int16Array.of(100, 32_767), Int16Array.of(-300, 32_767)]);
  writeFileSync(path, wav);
  expect(await readAudio(path, { shownAs })).toEqual({
    pcm: Int16Array.of(-100, 32_767),
    channels: 2,
    sha256: createHash('sha256').update(wav).digest('hex'),
  });
  expect((await readAudio(path, { shownAs, channel: 2 })).pcm).toEqual(Int16Array.of(-300, 32_767));
});

test.for([8000, 16_000, 22_050])('at %i Hz a stretch equals that slice of the whole', async (rateHz) => {
  const tone = sine(441.3, rateHz, 3 * rateHz + 7);
  writeFileSync(path, encodeWav([tone], rateHz));
  const whole = resample(tone, rateHz, 16_000);
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(whole.length), async (from, length) => {
      const to = Math.min(whole.length, from + 1 + length);
      const { pcm } = await readAudio(path, { shownAs, from, to });
      expect(largestDifference(pcm, whole.subarray(from, to))).toBe(0);
    }),
    { seed: 1, numRuns: 12, examples: [[0, whole.length]] },
  );
});

test('an end that a player rounded up means the end', async () => {
  writeFileSync(path, encodeWav([sine(440, 16_000, 15_950)]));
  expect((await readAudio(path, { shownAs, to: 16_000 })).pcm.length).toBe(15_950);
});

test.for([
  [{ channel: 3 }, 'has no channel 3: choose from 1 to 2'],
  [{ channel: 0 }, 'has no channel 0'],
  [{ from: 16_000 }, 'is 1s long, so from (1s) is outside it'],
  [{ to: 24_000 }, 'is 1s long, so to (1.5s) is outside it'],
  [{ from: 8000, to: 4000 }, 'has nothing from 0.5s to 0.25s'],
] as const)('%o is refused', async ([options, message]) => {
  writeFileSync(path, encodeWav([sine(440, 16_000, 16_000), new Int16Array(0)]));
  await expect(readAudio(path, { shownAs, ...options })).rejects.toThrow(`call.wav  ${message}`);
});
