import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeWav } from '../../src/pcm/write-wav.ts';
import { readAudio } from '../support/read-audio.ts';
import { scratchFolder, sine } from './rig.ts';

const folder = scratchFolder();
const WAV = Buffer.from(encodeWav([sine(440, 16_000, 500)]));

function read(content: Uint8Array | string): ReturnType<typeof readAudio> {
  writeFileSync(join(folder, 'a.wav'), content);
  return readAudio(join(folder, 'a.wav'), { shownAs: 'a.wav' });
}

function changed(at: number, value: number): Buffer {
  const wav = Buffer.from(WAV);
  wav.writeUInt16LE(value, at);
  return wav;
}

/** A FLAC header for 61 minutes of 16 kHz mono, with nothing behind it. */
const LONG_FLAC = Buffer.concat([Buffer.from('fLaC'), Buffer.alloc(38)]);
LONG_FLAC.writeUIntBE(16_000 << 4, 18, 3);
LONG_FLAC.writeUInt32BE(61 * 60 * 16_000, 22);

test.for([
  ['nothing', '', 'is empty'],
  ['text', '<html>Not found</html>', 'is not WAV, FLAC, MP3, Ogg Vorbis or Ogg Opus'],
  ['a pointer', 'version https://git-lfs.github.com/spec/v1\n', 'is a Git LFS pointer'],
  ['half its audio', WAV.subarray(0, 544), 'is truncated (it holds 500 of 1000 bytes of audio)'],
  ['no samples', encodeWav([new Int16Array(0)]), 'has a header but no audio'],
  ['GSM', changed(20, 0x31), 'is a WAV that holds GSM'],
  ['no channels', changed(22, 0), 'is damaged'],
  ['a rate of 1 Hz', changed(24, 1), 'has a sample rate of 1 Hz'],
  ['over an hour', LONG_FLAC, 'is 61 minutes long, over the limit of 60'],
] as const)('a file that holds %s is refused with the cause', async ([, content, cause]) => {
  await expect(read(content)).rejects.toMatchObject({
    class: 'config',
    message: expect.stringContaining(`a.wav  ${cause}`),
  });
});

test('a missing file is named as the user wrote it', async () => {
  await expect(readAudio(join(folder, 'gone.wav'), { shownAs: '../gone.wav' })).rejects.toThrow(
    '../gone.wav  cannot be read: there is no such file',
  );
});

test('a WAV cut anywhere in its header is called truncated', async () => {
  for (let length = 4; length <= 44; length++) {
    await expect(read(WAV.subarray(0, length))).rejects.toThrow('a.wav  is truncated');
  }
});

test('a WAV with a damaged header is read or refused, and never crashes the reader', async () => {
  const damage = fc.array(fc.tuple(fc.integer({ min: 12, max: 43 }), fc.nat(255)), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(1, 2, 3, 7, 0x11, 0xfffe),
      fc.constantFrom(4, 8, 32),
      damage,
      async (tag, bits, edits) => {
        const wav = changed(20, tag);
        wav[32] = 64;
        wav[34] = bits;
        for (const [at, byte] of edits) wav[at] = byte;
        const outcome = await read(wav).then(
          () => 'read',
          (error: { class?: string }) => error.class ?? error,
        );
        expect(['read', 'config']).toContain(outcome);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
