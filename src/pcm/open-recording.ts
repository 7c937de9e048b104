// The containers are read here, not by mediabunny (1.66), which has no ADPCM, decodes no FLAC, MP3, Vorbis or Opus
// in Node, keeps MP3's padding, and reads a file that is cut off, damaged or joined as if it were whole.
import { findMp3, flacHeader, mp3Header, vorbisHeader } from './compressed-headers.ts';
import { oggPages } from './ogg.ts';
import { readCompressed } from './read-compressed.ts';
import { readOpus } from './read-opus.ts';
import { readWav } from './read-wav.ts';
import { BadAudio, CONVERT, type Recording, truncated } from './recording.ts';

/** Formats that people have and that no decoder here reads, by how they begin. */
const UNREADABLE: readonly [start: RegExp, name: string][] = [
  [/^.{4}ftyp/s, 'M4A or MP4'],
  [/^.E\xdf\xa3/s, 'WebM or Matroska'],
  [/^FORM.{4}AIF/s, 'AIFF'],
  [/^caff/, 'Core Audio'],
  [/^#!AMR/, 'AMR'],
  [/^\.snd/, 'Sun AU'],
  [/^NIST_1A/, 'NIST SPHERE'],
  [/^riff/, 'Wave64'],
  [/^0&\xb2u/, 'WMA'],
  [/^\xff[\xf0\xf1\xf8\xf9]/, 'AAC'],
];

/** Tells the format from the content: file extensions are often wrong. */
export async function openRecording(file: Buffer): Promise<Recording> {
  if (file.length === 0) throw new BadAudio('is empty: copy or record it again');
  const bytes = withoutId3(file);
  const start = bytes.toString('latin1', 0, 40);
  if (/^(RIFF|RIFX|RF64|BW64)(.{4}WAVE|.{0,7}$)/s.test(start)) return readWav(bytes);
  if (start.startsWith('fLaC')) return readCompressed(bytes, 'FLAC', flacHeader(bytes));
  if (start.startsWith('OggS')) return readOgg(bytes);
  if (start.startsWith('version https://git-lfs')) {
    throw new BadAudio('is a Git LFS pointer, not the audio itself: run git lfs pull');
  }
  const unreadable = UNREADABLE.find(([pattern]) => pattern.test(start));
  if (unreadable) throw new BadAudio(`is ${unreadable[1]}, which cannot be read: ${CONVERT}`);

  const mp3At = findMp3(bytes);
  if (mp3At === undefined)
    throw new BadAudio(`is not WAV, FLAC, MP3, Ogg Vorbis or Ogg Opus: if it is audio, ${CONVERT}`);
  const mp3 = bytes.subarray(mp3At);
  return readCompressed(mp3, 'MP3', mp3Header(mp3));
}

async function readOgg(bytes: Buffer): Promise<Recording> {
  const pages = oggPages(bytes);
  if (pages[0]!.body.toString('latin1', 0, 8) === 'OpusHead') return readOpus(pages);
  return readCompressed(bytes, 'Ogg Vorbis', vorbisHeader(pages));
}

/** An ID3v2 tag gives its size in four bytes of seven bits each. */
function withoutId3(bytes: Buffer): Buffer {
  let rest = bytes;
  while (rest.toString('latin1', 0, 3) === 'ID3') {
    const end = 10 + rest.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 0x7f), 0);
    if (end >= rest.length) throw truncated('it ends before its audio begins');
    rest = rest.subarray(end);
  }
  return rest;
}
