import { expect, test, vi } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { needs } from '../support/needs.ts';
import { levelDb, ms, send, sentence, tone } from './rig.ts';

const hasWebAudio = await import('node-web-audio-api').then(
  () => true,
  () => false,
);

test('a recorded room is the plain convolution with its response', async () => {
  const file = new Int16Array(2100);
  file[50] = 8000;
  file[50 + 700] = 4800;
  file[50 + 2001] = -3600;
  const speech = sentence().pcm.subarray(0, ms(600));
  const { pcm } = await send({ room: { file: 'room.wav' } }, speech, { file });
  // The taps' squares add up to 10,000 squared, and a room keeps the level.
  const worst = speech.reduce((most, sample, i) => {
    const wanted = 0.8 * sample + 0.48 * (speech[i - 700] ?? 0) - 0.36 * (speech[i - 2001] ?? 0);
    return Math.max(most, Math.abs(wanted - pcm[i]!));
  }, 0);
  expect(worst).toBeLessThan(4);
});

test('an office rings on, falling 60 dB in 400 ms', async (context) => {
  needs(context, 'libasound', hasWebAudio);
  const { pcm } = await send({ room: 'office' }, new Int16Array(ms(400)).fill(30_000, 0, 1));
  const levelAt = (from: number) => levelDb(pcm.subarray(ms(from), ms(from + 60)));
  expect(Math.abs(levelAt(20) - levelAt(220) - 30)).toBeLessThan(2);
});

test('a handset keeps the middle of the band and loses both ends', async (context) => {
  needs(context, 'libasound', hasWebAudio);
  const { pcm } = await send({ microphone: 'handset' }, concat([100, 1000, 6000].map((hz) => tone(hz, 200))));
  const [low, middle, high] = [0, 200, 400].map(
    (from) => levelDb(pcm.subarray(ms(from + 100), ms(from + 200))) - levelDb(tone(1000, 100)),
  );
  expect(Math.abs(middle!)).toBeLessThan(2);
  expect(Math.max(low!, high!)).toBeLessThan(-25);
});

test('without libasound the refusal names the key and the fix', async () => {
  vi.doMock('node-web-audio-api', () => Promise.reject(new Error('libasound.so.2: cannot open')));
  await expect(send({ room: 'hall' }, tone(1000, 20))).rejects.toThrow(
    /needs Web Audio.*set channel.room: none/,
  );
  vi.doUnmock('node-web-audio-api');
});
