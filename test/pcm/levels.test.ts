import { expect, test } from 'vitest';
import { applyGain, rmsDbfs } from '../../src/pcm/levels.ts';
import { sine } from './rig.ts';

test('a sine at half of full scale is 9.03 dB down, and silence has no level', () => {
  expect(rmsDbfs(sine(1000, 16_000, 1600, 16_384))).toBeCloseTo(-9.03, 2);
  expect(rmsDbfs(new Int16Array(320))).toBe(-Infinity);
  expect(rmsDbfs(new Int16Array(0))).toBe(-Infinity);
});

test('gain saturates rather than wraps', () => {
  expect([...applyGain(Int16Array.of(100, -7, 4000, -4000), 20)]).toEqual([1000, -70, 32_767, -32_768]);
});
