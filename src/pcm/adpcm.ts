import { clampSample } from './levels.ts';
import { damaged } from './recording.ts';

/** ADPCM comes in blocks, each of which starts with the decoder's state for every channel. */
export interface BlockCodec {
  /** Samples a channel in a block of this size, which may be a short last one. */
  samplesIn(blockBytes: number): number;
  decode(block: Buffer, channel: number): Int16Array;
}

// The tables are those of the IMA's recommended practice and of Microsoft's WAVE format registry.
const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
  107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724,
  796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026,
  4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500,
  20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];
const MS_ADAPTATION = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
const MS_MIN_STEP = 16;
/** Where the predictors' coefficients start in the `fmt ` chunk. */
const MS_COEFFICIENTS_AT = 22;

export function imaAdpcm(channels: number): BlockCodec {
  // The channels take turns, four bytes each: first a header, then eight samples at a time.
  const roundBytes = 4 * channels;
  const samplesIn = (bytes: number): number =>
    bytes < roundBytes ? 0 : 1 + 8 * (Math.floor(bytes / roundBytes) - 1);
  return {
    samplesIn,
    decode(block, channel) {
      const pcm = new Int16Array(samplesIn(block.length));
      let sample = block.readInt16LE(4 * channel);
      let index = block[4 * channel + 2]!;
      if (index >= IMA_STEPS.length) throw damaged('an ADPCM block starts with an impossible step');
      pcm[0] = sample;
      for (let i = 0; i < pcm.length - 1; i++) {
        const byte = block[roundBytes * (1 + (i >> 3)) + 4 * channel + ((i & 7) >> 1)]!;
        const code = i & 1 ? byte >> 4 : byte & 15;
        const step = IMA_STEPS[index]!;
        const change =
          (step >> 3) + (code & 4 ? step : 0) + (code & 2 ? step >> 1 : 0) + (code & 1 ? step >> 2 : 0);
        sample = clampSample(code & 8 ? sample - change : sample + change);
        index = Math.min(IMA_STEPS.length - 1, Math.max(0, index + IMA_INDEX_CHANGES[code & 7]!));
        pcm[i + 1] = sample;
      }
      return pcm;
    },
  };
}

export function msAdpcm(channels: number, format: Buffer): BlockCodec {
  const headerBytes = 7 * channels;
  const samplesIn = (bytes: number): number =>
    bytes < headerBytes ? 0 : 2 + Math.floor((2 * (bytes - headerBytes)) / channels);
  return {
    samplesIn,
    decode(block, channel) {
      const coefficientsAt = MS_COEFFICIENTS_AT + 4 * block[channel]!;
      if (coefficientsAt + 4 > format.length) throw damaged('an ADPCM block names an unknown predictor');
      const ofLast = format.readInt16LE(coefficientsAt);
      const ofSecondLast = format.readInt16LE(coefficientsAt + 2);
      const pcm = new Int16Array(samplesIn(block.length));
      let step = block.readInt16LE(channels + 2 * channel);
      pcm[1] = block.readInt16LE(3 * channels + 2 * channel);
      pcm[0] = block.readInt16LE(5 * channels + 2 * channel);
      for (let i = 2, nibble = channel; i < pcm.length; i++, nibble += channels) {
        const byte = block[headerBytes + (nibble >> 1)]!;
        const code = nibble & 1 ? byte & 15 : byte >> 4;
        const predicted = (pcm[i - 1]! * ofLast + pcm[i - 2]! * ofSecondLast) >> 8;
        pcm[i] = clampSample(predicted + (code > 7 ? code - 16 : code) * step);
        step = Math.max(MS_MIN_STEP, (step * MS_ADAPTATION[code]!) >> 8);
      }
      return pcm;
    },
  };
}
