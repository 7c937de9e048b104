import { expect, test } from 'vitest';
import { fromBytes, toBytes } from '../../src/pcm/frames.ts';
import { needsProgram } from '../support/needs.ts';
import { levelDb, ms, raw, send, sentence, sox, tone } from './rig.ts';

// A mislabelled line hands over the 8 kHz samples themselves.
const mislabel = { actual_hz: 8000, label_hz: 16_000 } as const;

test.for([
  ['mulaw', 'ul'],
  ['alaw', 'al'],
] as const)("%s gives the very samples that sox's does", async ([codec, type], context) => {
  needsProgram(context, 'sox');
  const speech = sentence().pcm;
  const plain = await send({ mislabel }, speech);
  const coded = await send({ mislabel, codec }, speech);
  const law = `-t ${type} -c 1 -r 8000 -`;
  const bySox = sox(`${law} ${raw(8000)}`, sox(`${raw(8000)} ${law}`, toBytes(plain.pcm)));
  expect(Buffer.from(toBytes(coded.pcm)).equals(bySox)).toBe(true);
  expect(fromBytes(bySox)).not.toEqual(plain.pcm);
});

test('a G.711 line passes 300 to 3400 Hz and stops what 8 kHz cannot carry', async () => {
  const changeAt = async (hz: number) => {
    const { pcm } = await send({ codec: 'mulaw' }, tone(hz, 400));
    return levelDb(pcm.subarray(ms(100))) - levelDb(tone(hz, 300));
  };
  for (const hz of [310, 1020, 3390]) expect(Math.abs(await changeAt(hz))).toBeLessThan(0.1);
  for (const hz of [4600, 6000, 7700]) expect(await changeAt(hz)).toBeLessThan(-65);
});

test.for(['mulaw', 'opus'] as const)('%s delays audio by as much as it notes', async (codec) => {
  const speech = sentence('slt').pcm;
  const { pcm, notes } = await send({ codec }, speech);
  const likeness = Array.from({ length: 140 }, (_, lag) =>
    speech.subarray(0, ms(1500)).reduce((sum, sample, i) => sum + sample * pcm[i + lag]!, 0),
  );
  const noted = notes.find((note) => note.note === 'line_delay')!.delay;
  expect(Math.abs(likeness.indexOf(Math.max(...likeness)) - noted)).toBeLessThanOrEqual(3);
});

test('Opus conceals the lost packets that G.711 leaves silent', async () => {
  const loss = { rate: 0.1, burst: 1 };
  const plain = await send({ codec: 'mulaw', loss }, tone(200, 2000));
  const concealed = await send({ codec: 'opus', loss }, tone(200, 2000));
  const whole = await send({ codec: 'opus' }, tone(200, 2000));
  const lost = plain.packets.flatMap(({ pcm }, index) => (index > 5 && !pcm.some(Boolean) ? [index] : []));
  expect(lost.length).toBeGreaterThan(3);
  for (const index of lost) {
    expect(levelDb(concealed.packets[index]!.pcm)).toBeGreaterThan(levelDb(tone(200, 20)) - 10);
    expect(concealed.packets[index]!.pcm).not.toEqual(whole.packets[index]!.pcm);
  }
});

test('gain scales the audio, and clipping cuts its peaks', async () => {
  const peakOf = async (written: object) => Math.max(...(await send(written, tone(1000, 20))).pcm);
  expect(await peakOf({ gain_db: -20 })).toBe(1000);
  expect(await peakOf({ gain_db: 20 })).toBe(32_767);
  expect(await peakOf({ clip_db: -20 })).toBe(3277);
});
