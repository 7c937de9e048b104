import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { concat, fromBytes, toBytes } from '../../src/pcm/frames.ts';
import { readChannels } from '../../src/pcm/read-audio.ts';
import { encodeWav } from '../../src/pcm/write-wav.ts';
import { needsProgram } from '../support/needs.ts';
import { ffmpeg, largestDifference, scratchFolder, sine, sox } from './rig.ts';

const folder = scratchFolder();
const path = join(folder, 'form.wav');
const TONES = ['synth', '0.2', 'sine', '300-3000', 'sine', '700', 'sine', '1100', 'vol', '0.8'];

async function expectAsSox(actual: string, channelCount: number, reference = actual): Promise<void> {
  const channels = await readChannels(actual, 'form.wav');
  expect(channels.length).toBe(channelCount);
  channels.forEach((pcm, i) => {
    const expected = fromBytes(sox([reference, '-t', 's16', '-L', '-', 'remix', `${i + 1}`]));
    expect(largestDifference(pcm, expected)).toBeLessThanOrEqual(1);
  });
}

const ENCODINGS = [
  '-b 8',
  '-b 16',
  '-b 24',
  '-b 24 -t wavpcm',
  '-b 32',
  '-e float -b 32',
  '-e float -b 64',
  '-e mu-law',
  '-e a-law',
  '-e ima-adpcm',
  '-e ms-adpcm',
  '-B -b 16',
  '-B -b 24 -t wavpcm',
  '-B -e float -b 32',
];

test.for(ENCODINGS)('a WAV that sox writes with %s decodes as in sox', async (encoding, context) => {
  needsProgram(context, 'sox');
  for (const channels of [1, 3]) {
    sox(['-n', '-r', '16000', '-c', `${channels}`, ...encoding.split(' '), path, ...TONES]);
    await expectAsSox(path, channels);
  }
});

test.for([
  ['float in an EXTENSIBLE header', '-c:a pcm_f32le -ac 6', 6],
  ['RF64', '-rf64 always', 2],
  ['broadcast WAV', '-write_bext 1 -metadata title=odd', 2],
  ['IMA ADPCM', '-c:a adpcm_ima_wav', 2],
  ['MS ADPCM', '-c:a adpcm_ms', 2],
] as const)("ffmpeg's %s decodes as in sox", async ([, options, channels], context) => {
  needsProgram(context, 'sox');
  needsProgram(context, 'ffmpeg');
  const source = join(folder, 'source.wav');
  sox(['-n', '-r', '16000', '-c', '2', '-b', '16', source, ...TONES]);
  ffmpeg(['-i', source, ...options.split(' '), path]);
  await expectAsSox(path, channels);
});

test.for([8000, 11_025, 44_100, 48_000, 192_000])(
  'a file at %i Hz is resampled as by sox',
  async (rateHz, context) => {
    needsProgram(context, 'sox');
    sox([
      '-n',
      '-r',
      `${rateHz}`,
      '-b',
      '24',
      '-c',
      '1',
      path,
      'synth',
      '0.4',
      'sine',
      '300:3000',
      'vol',
      '0.5',
      'fade',
      'h',
      '0.05',
      '0.4',
    ]);
    const [pcm] = await readChannels(path, 'form.wav');
    expect(
      largestDifference(pcm!, fromBytes(sox([path, '-r', '16000', '-t', 's16', '-L', '-']))),
    ).toBeLessThanOrEqual(3);
  },
);

const TONE = concat([new Int16Array(100), sine(440, 16_000, 900)]);

function chunk(id: string, body: string): Buffer {
  const head = Buffer.from(`${id}\0\0\0\0`);
  head.writeUInt32LE(body.length, 4);
  return Buffer.concat([head, Buffer.from(body, 'latin1')]);
}

test.for([0, 0xffff_ffff, 0x7fff_f000])(
  'a piped recording whose header says %i bytes is read to its end',
  async (size) => {
    const wav = Buffer.from(encodeWav([TONE]));
    wav.writeUInt32LE(size, 4);
    wav.writeUInt32LE(size, 40);
    writeFileSync(path, wav);
    expect(await readChannels(path, 'form.wav')).toEqual([TONE]);
  },
);

test.for([
  ['an odd-sized chunk', [chunk('note', 'odd'), Buffer.of(0)], []],
  ['an odd-sized chunk without its padding', [chunk('note', 'odd')], []],
  ['a cue list with a wild count', [chunk('cue ', '\xff\xff\xff\xff')], []],
  ['a trailing chunk', [], [chunk('LIST', 'INFOxxxx')]],
] as const)('%s is passed over', async ([, before, after]) => {
  const wav = encodeWav([TONE]);
  writeFileSync(path, Buffer.concat([wav.subarray(0, 36), ...before, wav.subarray(36), ...after]));
  expect(await readChannels(path, 'form.wav')).toEqual([TONE]);
});

test('a written WAV has the bytes that sox writes, with the shorter channel padded', (context) => {
  needsProgram(context, 'sox');
  sox(['-t', 's16', '-L', '-r', '8000', '-c', '2', '-', path], toBytes(Int16Array.of(1, -4, 2, 0, 3, 0)));
  expect(Buffer.from(encodeWav([Int16Array.of(1, 2, 3), Int16Array.of(-4)], 8000))).toEqual(
    readFileSync(path),
  );
});
