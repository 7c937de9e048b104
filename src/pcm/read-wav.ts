import { type BlockCodec, imaAdpcm, msAdpcm } from './adpcm.ts';
import { concat } from './frames.ts';
import { decodeAlaw, decodeMulaw } from './g711.ts';
import { clampSample, FULL_SCALE } from './levels.ts';
import { BadAudio, CONVERT, checkShape, damaged, type Recording } from './recording.ts';
import { readWavContent, type WavContent } from './wav-chunks.ts';

const PCM = 1;
const MS_ADPCM = 2;
const FLOAT = 3;
const ALAW = 6;
const MULAW = 7;
const IMA_ADPCM = 0x11;
const OTHER_CODECS: Record<number, string> = { 49: 'GSM', 69: 'G.726', 85: 'MP3', 655: 'G.722' };

/** wavefile reads the format only: it is slow with samples, and silently wrong on ADPCM and on extensible floats. */
export async function readWav(bytes: Buffer): Promise<Recording> {
  const wav = await readWavContent(bytes);
  checkShape({ ...wav, length: 0 });
  const recording = decoderFor(wav);
  checkShape(recording);
  return recording;
}

function decoderFor(wav: WavContent): Recording {
  if (wav.tag === IMA_ADPCM && wav.bits === 4) return inBlocks(wav, imaAdpcm(wav.channels));
  if (wav.tag === MS_ADPCM && wav.bits === 4) return inBlocks(wav, msAdpcm(wav.channels, wav.format));
  return interleaved(wav);
}

function interleaved(wav: WavContent): Recording {
  const { rateHz, channels, bits, blockBytes, data } = wav;
  // Some programs put 24 bits in 4 bytes, which only the block size tells; others get the block size wrong.
  const width = bits === 24 && blockBytes === 4 * channels ? 4 : Math.ceil(bits / 8);
  const sampleAt = sampleReader(wav, width);
  const stride = width * channels;
  return {
    rateHz,
    channels,
    length: Math.floor(data.length / stride),
    read(channel, from, to) {
      const pcm = new Int16Array(to - from);
      for (let i = 0, at = from * stride + channel * width; i < pcm.length; i++, at += stride) {
        pcm[i] = sampleAt(at);
      }
      return pcm;
    },
  };
}

function sampleReader({ tag, bits, data, bigEndian }: WavContent, width: number): (at: number) => number {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const little = !bigEndian;
  if (tag === PCM && width === 1) return (at) => (data[at]! - 128) << 8;
  if (tag === PCM && width === 2) return (at) => view.getInt16(at, little);
  if (tag === PCM && (width === 3 || width === 4)) {
    // The top 16 bits, rounded by the byte below them.
    const [top, below] = little ? [width - 2, width - 3] : [0, 2];
    return (at) => Math.min(FULL_SCALE - 1, view.getInt16(at + top, little) + (data[at + below]! >> 7));
  }
  if (tag === FLOAT && bits === 32) return (at) => clampSample(view.getFloat32(at, little) * FULL_SCALE);
  if (tag === FLOAT && bits === 64) return (at) => clampSample(view.getFloat64(at, little) * FULL_SCALE);
  if ((tag === MULAW || tag === ALAW) && bits === 8) {
    const table = (tag === MULAW ? decodeMulaw : decodeAlaw)(
      Uint8Array.from({ length: 256 }, (_, code) => code),
    );
    return (at) => table[data[at]!]!;
  }
  const codec = OTHER_CODECS[tag] ?? `format 0x${tag.toString(16)} with ${bits} bits a sample`;
  throw new BadAudio(`is a WAV that holds ${codec}, which cannot be read: ${CONVERT}`);
}

function inBlocks({ rateHz, channels, blockBytes, data }: WavContent, codec: BlockCodec): Recording {
  const perBlock = codec.samplesIn(blockBytes);
  if (perBlock === 0) throw damaged(`its ADPCM blocks of ${blockBytes} bytes can hold no audio`);
  return {
    rateHz,
    channels,
    length: Math.floor(data.length / blockBytes) * perBlock + codec.samplesIn(data.length % blockBytes),
    read(channel, from, to) {
      const first = Math.floor(from / perBlock);
      const blocks: Int16Array[] = [];
      for (let block = first; block * perBlock < to; block++) {
        blocks.push(codec.decode(data.subarray(block * blockBytes, (block + 1) * blockBytes), channel));
      }
      return concat(blocks).subarray(from - first * perBlock, to - first * perBlock);
    },
  };
}
