import { expect, test } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { framesOf, ms, OPENED, send, tone } from './rig.ts';

/** Every sample holds its own number, from 1. */
const counting = (milliseconds: number) => Int16Array.from({ length: ms(milliseconds) }, (_, i) => i + 1);
const silence = (milliseconds: number) => new Int16Array(ms(milliseconds));
const muted = (frames: number) => Array.from({ length: frames }, () => null);

test('a clean line hands over the very frames, and nothing while muted', async () => {
  const frame = counting(20);
  const { packets, notes } = await send({}, [frame, null]);
  expect(packets).toHaveLength(1);
  expect(packets[0]!.pcm).toBe(frame);
  expect(notes).toEqual([]);
});

test('a delay is exact to the sample in either direction', async () => {
  const sent = counting(400);
  const { packets, pcm, ear, notes } = await send({ delay: '70ms', outbound: { delay: '45ms' } }, sent, {
    agent: sent,
  });
  expect(ms(packets[0]!.atMs - 20) + pcm.indexOf(1)).toBe(ms(70));
  expect(pcm.subarray(pcm.indexOf(1))).toEqual(sent.subarray(0, ms(330)));
  expect(ear).toEqual(concat([silence(45), sent.subarray(0, ms(355))]));
  expect(notes).toEqual([
    { note: 'line_delay', direction: 'inbound', delay: ms(70) },
    { note: 'line_delay', direction: 'outbound', delay: ms(45) },
  ]);
});

test('jitter holds packets back by up to its length, and loses or reorders none', async () => {
  const sent = counting(2000);
  const { packets, pcm } = await send({ jitter: '60ms' }, [...framesOf(sent), ...muted(3)]);
  expect(pcm).toEqual(sent);
  expect(new Set(packets.map(({ atMs }, i) => atMs - 20 * (i + 1)))).toEqual(new Set([0, 20, 40, 60]));
});

test('a stall delivers nothing, and then all that it held', async () => {
  const { packets, pcm } = await send(
    { stall: { at: '40ms', duration: '60ms', every: '120ms' } },
    counting(240),
  );
  expect(packets.map(({ atMs }) => atMs)).toEqual([20, 40, 100, 100, 100, 120, 140, 160, 220, 220, 220, 240]);
  expect(pcm).toEqual(counting(240));
});

test('towards the caller a stall is a gap, which the next pause makes up', async () => {
  const agent = concat([counting(200), silence(1000), counting(100)]);
  const { ear } = await send({ outbound: { stall: { at: '100ms', duration: '220ms' } } }, silence(1300), {
    agent,
  });
  const first = counting(200);
  expect(ear).toEqual(
    concat([first.subarray(0, ms(100)), silence(200), first.subarray(ms(100)), silence(800), counting(100)]),
  );
});

test.for([10, 30, 100])('packets are cut to %i ms, and a mute lets the last one go', async (size) => {
  const { packets, pcm } = await send({ frame_size: `${size}ms` }, [...framesOf(counting(320)), null]);
  expect(packets.map((packet) => packet.pcm.length)).toEqual(Array(Math.ceil(320 / size)).fill(ms(size)));
  expect(pcm.subarray(0, ms(320))).toEqual(counting(320));
});

test('long packets reach the ear late but without gaps', async () => {
  const { ear } = await send({ outbound: { frame_size: '60ms' } }, silence(600), { agent: counting(600) });
  expect(ear).toEqual(concat([silence(40), counting(560)]));
});

test('a late attach sends nothing at first, and is noted as clipping', async () => {
  const { packets, pcm, notes } = await send({ late_attach: '110ms' }, counting(200));
  expect(packets[0]!.atMs).toBe(120);
  expect(pcm.find(Boolean)).toBe(ms(110) + 1);
  expect(notes).toMatchObject([{ cause: 'clipped', start: OPENED, end: OPENED + ms(110) }]);
});

test.for([
  [8000, 16_000, 1000],
  [16_000, 8000, 250],
  [48_000, 16_000, 500 / 3],
] as const)('%i Hz labelled %i Hz turns a 500 Hz tone into %d Hz', async ([actual_hz, label_hz, heardHz]) => {
  const { packets, pcm, notes } = await send({ mislabel: { actual_hz, label_hz } }, tone(500, 2000));
  const cycles = pcm.filter((sample, i) => i > 0 && sample >= 500 && pcm[i - 1]! < 500).length;
  expect(cycles / (pcm.length / packets[0]!.rateHz) / heardHz).toBeCloseTo(1, 1);
  expect(new Set(packets.map((packet) => packet.pcm.length))).toEqual(new Set([actual_hz / 50]));
  expect(notes).toMatchObject([{ cause: 'rate' }]);
});

test('the agent gets back what the caller heard, weaker and later', async () => {
  const agent = counting(100).map((sample) => 10 * sample);
  const written = { echo: { gain_db: -20, delay: '50ms' }, outbound: { delay: '40ms' } };
  const { pcm } = await send(written, silence(300), { agent });
  expect(pcm).toEqual(concat([silence(90), counting(100), silence(110)]));
});
