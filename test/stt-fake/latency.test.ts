import { expect, test } from 'vitest';
import { randomStreams } from '../../src/clock/random.ts';
import { stt } from '../../src/scenario/schema/stt.ts';
import { vendorLatency } from '../../src/stt-fake/latency.ts';
import { rig } from './rig.ts';

test.for([
  ['deepgram', [247, 298, 326]],
  ['openai', [637, 965, 1655]],
  ['aws', [1136, 1527, 1897]],
] as const)('draws for %s have the published median, p95 and p99', ([vendor, published]) => {
  const random = randomStreams(0, 'case')('draws');
  const draws = Float64Array.from({ length: 100_000 }, () => vendorLatency(vendor, random()) / 16).sort();
  for (const [index, quantile] of [0.5, 0.95, 0.99].entries()) {
    expect(Math.abs(draws[quantile * draws.length]! / published[index]! - 1)).toBeLessThan(0.03);
  }
});

test("each line draws its own latency from the vendor's profile", async () => {
  const call = await rig({ latency: 'google' });
  for (let line = 0; line < 101; line++) await call.say({ say: 'Yes' });
  const latencies = call
    .finals()
    .map(({ at, end }) => (at - end) / 16)
    .sort((a, b) => a - b);
  expect(new Set(latencies).size).toBeGreaterThan(90);
  expect(Math.abs(latencies[50]! - 878)).toBeLessThan(50);
});

test('a misspelt vendor gets a suggestion', () => {
  expect(stt.safeParse({ latency: 'deepgramm' }).error?.message).toContain('did you mean deepgram?');
});
