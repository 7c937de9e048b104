import { expect, test } from 'vitest';
import { ms, OPENED, send, tone, type Written } from './rig.ts';

const frame = tone(1000, 20);
const steady = (frames: number) => Array.from({ length: frames }, () => frame);

async function lossPattern(written: Written, frames: number, seed = 0): Promise<string> {
  const { packets } = await send(written, steady(frames), { seed });
  return packets.map(({ pcm }) => (pcm.some(Boolean) ? '.' : 'x')).join('');
}

test.for([
  { rate: 0.05, burst: 4, mean: 4 },
  { rate: 0.2, burst: 1, mean: 1 },
  { rate: 0.2, burst: undefined, mean: 1 / 0.8 },
])('a loss rate of $rate comes in bursts of $mean packets', async ({ rate, burst, mean }) => {
  const bursts = (await lossPattern({ loss: { rate, burst } }, 40_000)).match(/x+/g)!;
  const lost = bursts.join('').length;
  expect(Math.abs(lost / 40_000 / rate - 1)).toBeLessThan(0.12);
  expect(Math.abs(lost / bursts.length / mean - 1)).toBeLessThan(0.1);
});

test('the notes name exactly the packets that were lost', async () => {
  const { packets, notes } = await send({ loss: { rate: 0.1 } }, steady(200));
  const silent = packets.filter(({ pcm }) => !pcm.some(Boolean));
  expect(silent.length).toBeGreaterThan(5);
  expect(notes).toMatchObject(
    silent.map(({ atMs }) => ({ cause: 'loss', start: OPENED + ms(atMs - 20), end: OPENED + ms(atMs) })),
  );
});

test('other faults leave the draws of loss unchanged, and another seed does not', async () => {
  const loss = { rate: 0.1, burst: 2 };
  const alone = await lossPattern({ loss }, 500);
  const crowded = { loss, noise: {}, codec: 'mulaw', jitter: '60ms', outbound: { loss } } as const;
  expect((await lossPattern(crowded, 510)).slice(0, 500)).toBe(alone);
  expect(await lossPattern({ loss }, 500, 1)).not.toBe(alone);
});

test('other faults leave the draws of noise and of jitter unchanged', async () => {
  const both = await send({ noise: {}, jitter: '60ms', loss: { rate: 0.1 } }, steady(200));
  const noise = await send({ noise: {} }, steady(200));
  const jitter = await send({ jitter: '60ms' }, steady(200));
  expect(both.packets.map(({ atMs }) => atMs)).toEqual(jitter.packets.map(({ atMs }) => atMs));
  const changed = both.packets.filter(({ pcm }, i) => pcm.join() !== noise.packets[i]!.pcm.join());
  expect(changed.length).toBe(both.packets.filter(({ pcm }) => !pcm.some(Boolean)).length);
});
