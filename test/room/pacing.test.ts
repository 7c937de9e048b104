import { expect, test } from 'vitest';
import { Microphone } from '../../src/transports/livekit/microphone.ts';
import { SpeechGate } from '../../src/transports/livekit/speech-gate.ts';

const FRAME = 320;
const MS = 16;
const MARKER = 9000;

/** Sends five minutes of frames with a marker each second, and gives each marker's delay in a real-time player. */
async function markerDelaysMs(floor: number, sentAt: (due: number) => number): Promise<number[]> {
  let [now, playsUntil] = [0, 0];
  const delays: number[] = [];
  const microphone = new Microphone({ now: () => now }, (pcm) => {
    playsUntil = Math.max(playsUntil, now);
    const marker = pcm.indexOf(MARKER);
    if (marker >= 0) delays.push((playsUntil + marker) / MS - 1000 * delays.length - 500);
    playsUntil += pcm.length;
    return Promise.resolve();
  });
  for (let due = 0; due < 300_000 * MS; due += FRAME) {
    now = Math.max(now, sentAt(due));
    microphone.send(new Int16Array(FRAME).fill(due % (1000 * MS) === 500 * MS ? MARKER : floor));
    await Promise.resolve();
  }
  return delays;
}

test('timers that are up to 18 ms late move no audio', async () => {
  const delays = await markerDelaysMs(0, (due) => due + ((due / FRAME) % 7) * 3 * MS);
  expect(delays).toEqual(Array.from({ length: 300 }, () => 40));
});

test.for([0, 300])(
  'a stall of 400 ms is made up in the next lull, on a line whose floor is %i',
  async (floor) => {
    const stallsUntil = (due: number) => (due === 10_000 * MS ? due + 400 * MS : due);
    const delays = await markerDelaysMs(floor, stallsUntil);
    expect(delays).toHaveLength(300);
    expect(Math.max(...delays)).toBeLessThan(60);
  },
);

test("the gate passes speech and its short gaps, and drops a track's endless silence", () => {
  const gate = new SpeechGate();
  const passedMs = (level: number, ms: number, holdsOpen = false) => {
    const frames = Array.from({ length: ms / 10 }, () => new Int16Array(10 * MS).fill(level));
    return frames.reduce((sum, frame) => sum + (gate.push(frame, holdsOpen)?.length ?? 0), 0) / MS;
  };
  expect(passedMs(2, 1000)).toBe(0);
  expect(passedMs(5000, 500)).toBe(530);
  expect(passedMs(0, 150) + passedMs(5000, 100)).toBe(250);
  expect(passedMs(0, 2000, true)).toBe(2000);
  expect(passedMs(0, 2000)).toBe(200);
});

test('a stall counts as a hole inside a word, and not in silence', () => {
  let now = 0;
  const microphone = new Microphone({ now: () => now }, () => Promise.resolve());
  const sendAt = (ms: number, level: number) => {
    now = ms * MS;
    microphone.send(new Int16Array(FRAME).fill(level));
  };
  sendAt(0, 0);
  sendAt(1000, MARKER);
  expect(microphone.longestHole).toBe(0);
  // The cushion and one frame last until 1060 ms.
  sendAt(1160, MARKER);
  expect(microphone.longestHole).toBe(100 * MS);
});
