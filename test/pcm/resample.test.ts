import fc from 'fast-check';
import { expect, test } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { rmsDbfs } from '../../src/pcm/levels.ts';
import { Resampler, resample } from '../../src/pcm/resample.ts';
import { largestDifference, sine } from './rig.ts';

const DOWN = [
  [16_000, 8000],
  [22_050, 16_000],
  [44_100, 16_000],
  [44_101, 16_000],
  [48_000, 16_000],
  [192_000, 16_000],
] as const;
const UP = DOWN.map(([high, low]) => [low, high] as const);

/** Away from the clicks where a tone starts and stops. */
function middle(pcm: Int16Array): Int16Array {
  return pcm.subarray(Math.floor(pcm.length / 4), Math.floor((pcm.length * 3) / 4));
}

test.for(DOWN)(
  'from %i to %i Hz, tones that the new rate cannot hold are over 80 dB down',
  ([fromHz, toHz]) => {
    for (let step = 0; step < 40; step++) {
      // Closest together just above Nyquist, where the filter is weakest.
      const tone = sine(
        toHz / 2 + 1 + ((fromHz - toHz) / 2) * (step / 40) ** 3,
        fromHz,
        Math.round(fromHz / 20),
      );
      expect(rmsDbfs(middle(resample(tone, fromHz, toHz))) - rmsDbfs(tone)).toBeLessThan(-80);
    }
  },
);

test.for([...DOWN, ...UP])(
  'from %i to %i Hz, a tone keeps its level and timing and gains no image',
  ([fromHz, toHz]) => {
    for (const share of [0.02, 0.3, 0.6, 0.84]) {
      const hz = (share * Math.min(fromHz, toHz)) / 2;
      const actual = resample(sine(hz, fromHz, Math.round(fromHz / 20)), fromHz, toHz);
      const ideal = sine(hz, toHz, actual.length);
      const error = actual.map((sample, i) => sample - ideal[i]!);
      expect(rmsDbfs(middle(error)) - rmsDbfs(ideal)).toBeLessThan(-80);
    }
  },
);

test('the output is the same however the input is cut, with silence or without', () => {
  const piece = fc.oneof(
    fc.int16Array({ maxLength: 400, size: 'max' }),
    fc.nat(3000).map((length) => new Int16Array(length)),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...DOWN, ...UP.slice(0, -1)),
      fc.array(piece, { maxLength: 8 }),
      ([fromHz, toHz], pieces) => {
        const resampler = new Resampler(fromHz, toHz);
        const streamed = concat([...pieces.map((pcm) => resampler.push(pcm)), resampler.flush()]);
        const whole = concat(pieces);
        expect(streamed.length).toBe(Math.ceil((whole.length * toHz) / fromHz));
        expect(largestDifference(streamed, resample(whole, fromHz, toHz))).toBe(0);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test('output trails input by the look-ahead, and a flushed resampler starts afresh', () => {
  const resampler = new Resampler(16_000, 48_000);
  const tone = sine(440, 16_000, 320);
  const first = resampler.push(tone);
  expect(first.length).toBe(3 * (320 - resampler.lookAheadSamples));
  expect(resampler.push(tone).length).toBe(960);
  resampler.flush();
  expect(resampler.push(tone)).toEqual(first);
});

test('equal rates change nothing and add no delay', () => {
  const resampler = new Resampler(16_000, 16_000);
  const tone = sine(7900, 16_000, 320);
  expect(resampler.push(tone)).toBe(tone);
  expect(resampler.flush().length).toBe(0);
});

test('a rate that is not a positive whole number is refused', () => {
  for (const hz of [0, -8000, 8000.5, Number.NaN])
    expect(() => new Resampler(hz, 16_000)).toThrow(RangeError);
});
