import type { WaveFile } from 'wavefile';
import { damaged, truncated } from './recording.ts';

export interface WavContent {
  /** The format tag, taken from the subformat of an EXTENSIBLE file. */
  readonly tag: number;
  readonly rateHz: number;
  readonly channels: number;
  readonly bits: number;
  readonly blockBytes: number;
  readonly bigEndian: boolean;
  /** The body of the `fmt ` chunk. */
  readonly format: Buffer;
  readonly data: Buffer;
}

/** wavefile declares its chunks as `object`. */
type ParsedWav = WaveFile & {
  fmt: Partial<
    Record<'audioFormat' | 'sampleRate' | 'numChannels' | 'bitsPerSample' | 'blockAlign', number>
  > & {
    subformat?: number[];
  };
};

const EXTENSIBLE = 0xfffe;
/** A program that writes to a pipe cannot know the size. sox, arecord and ffmpeg each put one from here up. */
const PLACEHOLDER_BYTES = 0x7fff_0000;

export async function readWavContent(bytes: Buffer): Promise<WavContent> {
  const bigEndian = bytes.toString('latin1', 0, 4) === 'RIFX';
  const { formatChunk, data } = findChunks(bytes, bigEndian);
  // wavefile is shown the format alone: it takes the audio behind a size of 0 for millions of chunks,
  // and trusts the counts in a damaged cue list.
  const { default: wavefile } = await import('wavefile');
  const wav: ParsedWav = new wavefile.WaveFile();
  const start = Buffer.from(`${bigEndian ? 'RIFX' : 'RIFF'}\0\0\0\0WAVEdata\0\0\0\0`);
  try {
    wav.fromBuffer(Buffer.concat([start, formatChunk]), false);
  } catch {
    throw damaged('its format chunk makes no sense');
  }
  const { audioFormat = 0, subformat: [guid = 0] = [] } = wav.fmt;
  return {
    tag: audioFormat === EXTENSIBLE ? guid & 0xffff || guid >>> 16 : audioFormat,
    rateHz: wav.fmt.sampleRate ?? 0,
    channels: wav.fmt.numChannels ?? 0,
    bits: wav.fmt.bitsPerSample ?? 0,
    blockBytes: wav.fmt.blockAlign ?? 0,
    bigEndian,
    format: formatChunk.subarray(8),
    data,
  };
}

function findChunks(bytes: Buffer, bigEndian: boolean): { formatChunk: Buffer; data: Buffer } {
  const sizeAt = (at: number): number => (bigEndian ? bytes.readUInt32BE(at) : bytes.readUInt32LE(at));
  const idAt = (at: number): string => bytes.toString('latin1', at, at + 4);
  const chunkAt = (at: number): boolean => at + 8 <= bytes.length && /^[\w ]{4}$/.test(idAt(at));
  let formatChunk: Buffer | undefined;
  let data: Buffer | undefined;
  let rf64DataBytes: number | undefined;

  for (let at = 12; !formatChunk || !data; ) {
    if (at + 8 > bytes.length) {
      if (data) throw damaged('it has no format chunk');
      throw truncated('it ends before its audio begins');
    }
    const id = idAt(at);
    const body = at + 8;
    let size = sizeAt(at + 4);
    if (id === 'data') {
      if (size === 0xffff_ffff) size = rf64DataBytes ?? size;
      const trulyEmpty = chunkAt(body) && body + 8 + sizeAt(body + 4) <= bytes.length;
      if (size >= PLACEHOLDER_BYTES || (size === 0 && !trulyEmpty)) size = bytes.length - body;
      data = bytes.subarray(body, body + size);
      if (data.length < size) throw truncated(`it holds ${data.length} of ${size} bytes of audio`);
    } else if (body + size > bytes.length) {
      throw truncated('it ends inside its header');
    } else if (id === 'fmt ') {
      if (size < 16) throw damaged('its format chunk is too short');
      formatChunk = bytes.subarray(at, body + size);
    } else if (id === 'ds64' && size >= 16) {
      rf64DataBytes = Number(bytes.readBigUInt64LE(body + 8));
    } else if (id === '\0\0\0\0' && size === 0) {
      throw damaged('zeros stand where its audio should begin');
    }
    at = body + size;
    // A byte of padding follows a chunk of odd size, but some programs leave it out.
    if (size % 2 === 1 && (chunkAt(at + 1) || !chunkAt(at)) && !/^(data|fmt )$/.test(idAt(at))) at++;
  }
  return { formatChunk, data };
}
