// Web Audio resamples to its context's rate, decodes a cut-off file without complaint and has no limit
// on memory. So the rate, the length and the file's wholeness are read from the headers first.
import type { OggPage } from './ogg.ts';
import { BadAudio, CONVERT, damaged, type Recording, truncated } from './recording.ts';

export interface Header extends Omit<Recording, 'read'> {
  /** Fewer decoded samples than this mean that part of the file is lost. */
  readonly minLength: number;
  /** Decoded samples at each end that the encoder added and that players leave out. */
  readonly padding?: readonly [before: number, after: number];
}

/** RFC 9639, 8.2. A length of 0 means that the encoder did not know it. */
export function flacHeader(bytes: Buffer): Header {
  if (bytes.length < 42) throw truncated('it ends inside its header');
  const length = (bytes[21]! & 15) * 2 ** 32 + bytes.readUInt32BE(22);
  return {
    rateHz: bytes.readUIntBE(18, 3) >> 4,
    channels: ((bytes[20]! >> 1) & 7) + 1,
    length,
    minLength: length,
  };
}

/** The longest block of Vorbis, which a decoder may hold back. */
const VORBIS_BLOCK = 8192;

/** The Vorbis I specification, 4.2.2. */
export function vorbisHeader(pages: readonly OggPage[]): Header {
  const first = pages[0]!.body;
  if (first.length < 16 || first.toString('latin1', 0, 7) !== '\x01vorbis') {
    throw new BadAudio(`is Ogg but neither Vorbis nor Opus, which cannot be read: ${CONVERT}`);
  }
  const positions = pages.map(({ granule }) => granule).filter((granule) => granule > 0);
  const length = positions.at(-1) ?? 0;
  // A file cut from a stream does not start at 0, so its first page of audio is not counted.
  const minLength = length - (positions[0] ?? 0) - VORBIS_BLOCK;
  return { rateHz: first.readUInt32LE(12), channels: first[11]!, length, minLength };
}

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES_HZ = [44_100, 48_000, 32_000];
/** By the header's version field: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, 0, 2, 1];
/** How far to look for the first frame, past padding or the end of a frame cut from a stream. */
const MP3_SEARCH_BYTES = 8192;
/** In samples. */
const MP3_DECODER_DELAY = 529;
/** The frame of tags, and those at the start of a cut whose bits lie in frames before it. */
const MP3_UNDECODED_FRAMES = 8;

interface Mp3Frame {
  readonly rateHz: number;
  readonly channels: number;
  readonly samples: number;
  readonly end: number;
}

/** ISO 11172-3, 2.4.2.3, for layer III. */
function mp3Frame(bytes: Buffer, at: number): Mp3Frame | undefined {
  if (at + 4 > bytes.length || bytes[at] !== 0xff || (bytes[at + 1]! & 0xe6) !== 0xe2) return undefined;
  const divisor = RATE_DIVISORS[(bytes[at + 1]! >> 3) & 3];
  const kbps = (divisor === 1 ? MPEG1_KBPS : MPEG2_KBPS)[bytes[at + 2]! >> 4];
  const baseHz = MPEG1_RATES_HZ[(bytes[at + 2]! >> 2) & 3];
  if (!divisor || !kbps || !baseHz) return undefined;
  const rateHz = baseHz / divisor;
  const samples = divisor === 1 ? 1152 : 576;
  const end = at + Math.floor((samples * kbps * 125) / rateHz) + ((bytes[at + 2]! >> 1) & 1);
  return { rateHz, channels: bytes[at + 3]! >> 6 === 3 ? 1 : 2, samples, end };
}

/** MP3 has no signature: three frames in a row stand for one. */
export function findMp3(bytes: Buffer): number | undefined {
  for (let at = 0; at < Math.min(bytes.length, MP3_SEARCH_BYTES); at++) {
    const first = mp3Frame(bytes, at);
    const second = first && mp3Frame(bytes, first.end);
    if (second && mp3Frame(bytes, second.end)) return at;
  }
  return undefined;
}

/** `bytes` starts at a frame. */
export function mp3Header(bytes: Buffer): Header {
  const first = mp3Frame(bytes, 0);
  if (!first) throw damaged('it has no MP3 frames');
  let frames = 0;
  /** Those that another follows, which the bytes of a picture in a tag never are. */
  let sure = 0;
  for (let at = 0; at < bytes.length; ) {
    const frame = mp3Frame(bytes, at);
    const whole = frame?.rateHz === first.rateHz && frame.end <= bytes.length;
    if (whole) frames++;
    if (whole && mp3Frame(bytes, frame.end)) sure++;
    at = whole ? frame.end : at + 1;
  }
  // Most encoders count the frames in the first one. Without that, a cut-off file looks like a short one.
  const countAt = bytes.toString('latin1', 0, 40).search(/Xing|Info/);
  const promised = countAt >= 0 && bytes[countAt + 7]! & 1 ? bytes.readUInt32BE(countAt + 8) : 0;
  if (frames < promised) throw truncated(`it holds ${frames} of ${promised} MP3 frames`);
  const { rateHz, channels, samples } = first;
  const padding = countAt >= 0 ? mp3Padding(bytes.subarray(countAt, first.end)) : undefined;
  const minLength = (sure - MP3_UNDECODED_FRAMES) * samples;
  return { rateHz, channels, length: frames * samples, minLength, padding };
}

/** From the LAME tag, which ffmpeg writes too. Left in, it would shift `from` and `to` by up to 140 ms. */
function mp3Padding(info: Buffer): Header['padding'] {
  const tagAt = info.toString('latin1').search(/LAME|Lav[cf]/);
  if (tagAt < 0 || tagAt + 24 > info.length) return undefined;
  const both = info.readUIntBE(tagAt + 21, 3);
  return [(both >> 12) + MP3_DECODER_DELAY, Math.max(0, (both & 0xfff) - MP3_DECODER_DELAY)];
}
