import { expect, it } from 'vitest';
import { VirtualClock } from '../../src/clock/virtual.ts';
import type { VadEvent } from '../../src/contracts/parts.ts';
import { createVad } from '../../src/endpointing/vad.ts';
import { concat } from '../../src/pcm/frames.ts';
import { noise, silence, stretchesOf, voice } from './signals.ts';

async function listen(pcm: Int16Array, chunk: number) {
  const clock = new VirtualClock({ settlesEveryStep: false });
  const events: VadEvent[] = [];
  const stream = (await createVad('silero', clock)).open((event) => events.push(event));
  for (let at = 0; at < pcm.length; at += chunk) {
    stream.push(pcm.subarray(at, at + chunk));
    await clock.advance(at + chunk);
  }
  return stretchesOf(events);
}

it('Silero finds the speech and not a burst of noise, however the audio is cut', async () => {
  const line = voice('I need fifteen tickets');
  const pcm = concat([silence(300), noise('pink', 8000, -25), silence(500), line, silence(600)]);
  const found = await listen(pcm, 320);
  expect(found).toHaveLength(1);
  expect(Math.abs(found[0]![0] - 1300)).toBeLessThan(100);
  expect(Math.abs(found[0]![1] - 1300 - line.length / 16)).toBeLessThan(150);
  expect(await listen(pcm, pcm.length)).toEqual(found);
});
