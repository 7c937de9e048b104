import fc from 'fast-check';
import { expect, test } from 'vitest';
import { channel } from '../../src/scenario/schema/channel.ts';
import { framesOf, send, tone, type Written } from './rig.ts';

test('keys override a preset one by one, and none removes a fault', async () => {
  const sent = tone(440, 400);
  const adjusted = await send(
    { preset: 'mobile', noise: { snr_db: 5 }, codec: 'none', loss: { rate: 0 } },
    sent,
  );
  const spelled = await send({ noise: { kind: 'pink', snr_db: 5 }, delay: '100ms' }, sent);
  expect(adjusted.packets).toEqual(spelled.packets);
});

test.for([
  [{ loss: { rate: 0.9, burst: 1 } }, 'raise burst'],
  [{ noise: { kind: 'pink', file: 'a.wav' } }, 'not both'],
  [{ stall: { duration: '1s', every: '1s' } }, 'longer than its duration'],
  [{ mislabel: { actual_hz: 8000, label_hz: 8000 } }, 'two different rates'],
  [{ codec: 'mulaw', opus_kbps: 12 }, 'needs codec: opus'],
  [{ outbound: { delay: '9s' } }, 'from 0ms to 2s'],
] as const)('%j is refused', ([written, advice]) => {
  expect(channel.safeParse(written).error?.message).toContain(advice);
});

test('no mix of faults writes into a frame, changes the length at the ear or differs between runs', async () => {
  const time = (min: number, max: number) => fc.integer({ min, max }).map((value) => `${value}ms`);
  const direction = fc.record(
    {
      codec: fc.constantFrom('mulaw', 'alaw', 'opus'),
      noise: fc.constant({ kind: 'hum' } as const),
      gain_db: fc.integer({ min: -20, max: 20 }),
      echo: fc.record({ delay: time(20, 90) }),
      loss: fc.constant({ rate: 0.2 }),
      delay: time(0, 90),
      jitter: time(0, 90),
      stall: fc.record({ duration: time(0, 90) }),
      frame_size: time(5, 90),
      late_attach: time(0, 90),
      mislabel: fc.constantFrom(
        { actual_hz: 8000, label_hz: 16_000 } as const,
        { actual_hz: 24_000, label_hz: 8000 } as const,
      ),
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(direction, direction, async (inbound, outbound) => {
      const written: Written = { ...inbound, outbound: { ...outbound, echo: undefined } };
      const frames = framesOf(tone(440, 300));
      const run = () => send(written, [...frames, null, ...frames], { agent: tone(300, 200) });
      const [one, other] = [await run(), await run()];
      expect(frames.join()).toBe(framesOf(tone(440, 300)).join());
      expect(one.ear.length).toBe(31 * 320);
      expect(one.pcm.join() + one.ear.join()).toBe(other.pcm.join() + other.ear.join());
    }),
    { seed: 1, numRuns: 12 },
  );
});
