import { expect, test } from 'vitest';
import type { Clock } from '../../src/clock/clock.ts';
import { Downlink } from '../../src/transports/downlink.ts';

const PACKET_SAMPLES = 1600;
const [SOUND, QUIET] = [new Int16Array(PACKET_SAMPLES).fill(5000), new Int16Array(PACKET_SAMPLES)];

/** How many samples reach the caller when these packets are sent this far apart. */
function passedOn(packets: Int16Array[], apart: number): number {
  let [now, count] = [0, 0];
  const downlink = new Downlink({ now: () => now } as Clock);
  downlink.onPacket((packet) => (count += packet.kind === 'audio' ? packet.pcm.length : 0));
  for (const pcm of packets) {
    downlink.audio(pcm, 16_000);
    now += apart;
  }
  return count;
}

const gap = Array.from({ length: 10 }, () => QUIET);

test('silence that streams in real time is not queued, beyond the end of the last word', () => {
  expect(passedOn([...gap, SOUND, ...gap, SOUND, ...gap], PACKET_SAMPLES)).toBe(4 * PACKET_SAMPLES);
});

test('a pause inside a reply that is sent at once keeps its length', () => {
  expect(passedOn([SOUND, ...gap, SOUND], 0)).toBe(12 * PACKET_SAMPLES);
});

test.each([
  ['is played out', false, 10 * PACKET_SAMPLES],
  ['is cleared', true, 0],
])('a mark after a silent reply comes back when that %s', (_, clears, expected) => {
  let now = 0;
  let ring = () => {};
  const at = (time: number, callback: () => void) => {
    ring = () => ((now = time), callback());
    return () => (ring = () => {});
  };
  const downlink = new Downlink({ now: () => now, at } as Clock);
  downlink.onPacket((packet) => packet.kind === 'mark' && downlink.played(packet.id));
  for (const pcm of gap) downlink.audio(pcm, 16_000);
  const returned: number[] = [];
  downlink.mark(() => returned.push(now));
  if (clears) downlink.clear();
  ring();
  expect(returned).toEqual([expected]);
});
