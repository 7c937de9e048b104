import { expect, test } from 'vitest';
import { Playout } from '../../src/caller/playout.ts';

const ramp = (length: number) => ({
  kind: 'audio' as const,
  rateHz: 16_000,
  pcm: Int16Array.from({ length }, (_, index) => index + 1),
});

function drain(playout: Playout, frames: number) {
  const played = Array.from({ length: frames }, () => playout.nextFrame());
  return {
    samples: played.flatMap(({ frame }) => Array.from(frame ?? new Int16Array(320))),
    marks: played.map(({ marks }) => marks),
  };
}

test('a burst plays in real time from the sample at which it arrived, and its mark follows it', () => {
  const playout = new Playout(0, 0);
  playout.add(ramp(600), 100);
  playout.mark(7);
  const { samples, marks } = drain(playout, 4);
  expect([samples[99], samples[100], samples[699], samples[700]]).toEqual([0, 1, 600, 0]);
  expect(marks).toEqual([[], [], [7], []]);
});

test('a resume goes on from where the pause stopped', () => {
  const playout = new Playout(0, 0);
  playout.add(ramp(600), 0);
  playout.control('pause', 50);
  playout.control('resume', 200);
  const { samples } = drain(playout, 1);
  expect([samples[49], samples[50], samples[199], samples[200]]).toEqual([50, 0, 0, 51]);
});

test.each([0, 400])('after a clear, a buffer of %i samples plays on and no more', (buffer) => {
  const playout = new Playout(0, buffer);
  playout.add(ramp(2000), 0);
  playout.mark(1);
  playout.control('clear', 50);
  const { samples, marks } = drain(playout, 4);
  expect(samples.filter(Boolean)).toHaveLength(50 + buffer);
  expect(marks[0]).toEqual([1]);
});

test('audio at 48 kHz lasts as long as its label says', () => {
  const playout = new Playout(0, 0);
  playout.add({ kind: 'audio', rateHz: 48_000, pcm: new Int16Array(4800).fill(1000) }, 0);
  playout.mark(1);
  expect(drain(playout, 8).samples.filter(Boolean)).toHaveLength(1600);
});
