import { expect, test } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { applyGain } from '../../src/pcm/levels.ts';
import { needsProgram } from '../support/needs.ts';
import { bandDb, levelDb, ms, send, sentence, tone } from './rig.ts';

const quiet = new Int16Array(ms(8000));

test.for([
  ['white', 20, 'rms'],
  ['white', 0, 'slt'],
  ['pink', 10, 'awb'],
  ['brown', 15, 'rms'],
  ['hum', 30, 'kal16'],
  ['babble', 5, 'rms'],
] as const)('%s noise at %i dB under voice %s measures so in sox, within 0.5 dB', async (row, context) => {
  needsProgram(context, 'sox');
  const [kind, snr_db, voice] = row;
  const speech = sentence(voice).pcm;
  const sent = concat([speech, quiet]).subarray(0, quiet.length);
  const { pcm } = await send({ noise: { kind, snr_db } }, sent, { speech });
  const added = pcm.map((sample, i) => sample - sent[i]!);
  expect(Math.abs(bandDb(speech) - bandDb(added) - snr_db)).toBeLessThan(0.5);
});

test('noise follows the level of the speech, and ignores its pauses', async () => {
  const speech = tone(1000, 400);
  const levelUnder = async (pcm: Int16Array) =>
    levelDb((await send({ noise: {} }, quiet, { speech: pcm })).pcm);
  const plain = await levelUnder(speech);
  expect(await levelUnder(concat([speech, quiet, speech]))).toBeCloseTo(plain, 1);
  expect(await levelUnder(applyGain(speech, -12))).toBeCloseTo(plain - 12, 1);
});

test.for([
  ['white', 6],
  ['pink', 0],
  ['brown', -6],
] as const)(
  'over two octaves, the level in an octave of %s noise changes by %i dB',
  async ([kind, change], context) => {
    needsProgram(context, 'sox');
    const { pcm } = await send({ noise: { kind } }, quiet);
    expect(Math.abs(bandDb(pcm, '1600-3200') - bandDb(pcm, '400-800') - change)).toBeLessThan(1);
  },
);

test('a short file loops at the level asked for, towards the caller too', async () => {
  // Both tones lie in the band, so their plain levels give the ratio.
  const { ear, pcm } = await send({ outbound: { noise: { file: 'cafe.wav', snr_db: 12 } } }, quiet, {
    file: tone(700, 520, 300),
  });
  expect(levelDb(tone(1000, 200)) - levelDb(ear)).toBeCloseTo(12, 1);
  expect(pcm.some(Boolean)).toBe(false);
});

test('a silent noise file is refused by its key', async () => {
  await expect(send({ noise: { file: 'cafe.wav' } }, quiet, { file: quiet })).rejects.toThrow(
    'channel.noise.file cafe.wav is silent',
  );
});
