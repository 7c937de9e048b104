// ITU-T G.711. A code is a sign bit, a three-bit segment and a four-bit step within the segment.

const MULAW_BITS = 14;
const ALAW_BITS = 13;
const MULAW_BIAS = 33;

function mulawOf(linear: number): number {
  const biased = Math.min(Math.abs(linear) + MULAW_BIAS, 0x1fff);
  const segment = 26 - Math.clz32(biased);
  return ((segment << 4) | ((biased >> (segment + 1)) & 15)) ^ (linear < 0 ? 0x7f : 0xff);
}

function alawOf(linear: number): number {
  const magnitude = linear < 0 ? ~linear : linear;
  const segment = Math.max(0, 27 - Math.clz32(magnitude));
  return ((segment << 4) | ((magnitude >> Math.max(1, segment)) & 15)) ^ (linear < 0 ? 0x55 : 0xd5);
}

const FROM_MULAW = Int16Array.from({ length: 256 }, (_, code) => {
  const magnitude = (((~code & 15) * 2 + MULAW_BIAS) << ((~code >> 4) & 7)) - MULAW_BIAS;
  return (code & 0x80 ? magnitude : -magnitude) << (16 - MULAW_BITS);
});

const FROM_ALAW = Int16Array.from({ length: 256 }, (_, code) => {
  const segment = ((code ^ 0x55) >> 4) & 7;
  const step = ((code ^ 0x55) & 15) * 2 + 1;
  const magnitude = segment === 0 ? step : (step + 32) << (segment - 1);
  return (code & 0x80 ? magnitude : -magnitude) << (16 - ALAW_BITS);
});

function encoder(bits: number, codeOf: (linear: number) => number): (pcm: Int16Array) => Uint8Array {
  const zero = 1 << (bits - 1);
  const shift = 16 - bits;
  const half = 1 << (shift - 1);
  let built: Uint8Array | undefined;
  return (pcm) => {
    // Samples are rounded to the law's width, as sox does, so the loudest round up to one entry past the end.
    const table = (built ??= Uint8Array.from({ length: 2 * zero + 1 }, (_, i) =>
      codeOf(Math.min(i - zero, zero - 1)),
    ));
    const codes = new Uint8Array(pcm.length);
    for (let i = 0; i < pcm.length; i++) codes[i] = table[((pcm[i]! + half) >> shift) + zero]!;
    return codes;
  };
}

function decode(codes: Uint8Array, table: Int16Array): Int16Array {
  const pcm = new Int16Array(codes.length);
  for (let i = 0; i < codes.length; i++) pcm[i] = table[codes[i]!]!;
  return pcm;
}

export const encodeMulaw = encoder(MULAW_BITS, mulawOf);
export const encodeAlaw = encoder(ALAW_BITS, alawOf);

export function decodeMulaw(codes: Uint8Array): Int16Array {
  return decode(codes, FROM_MULAW);
}

export function decodeAlaw(codes: Uint8Array): Int16Array {
  return decode(codes, FROM_ALAW);
}
