/** Inside the pipeline all audio is 16-bit mono at this rate. */
export const RATE_HZ = 16_000;

/** 20 ms. */
export const FRAME_SAMPLES = 320;

export function concat(chunks: readonly Int16Array[]): Int16Array {
  const joined = new Int16Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

/** Cuts audio that arrives in pieces of any length into frames of one length. */
export class Framer {
  readonly #size: number;
  #partial: Int16Array;
  #filled = 0;

  constructor(size = FRAME_SAMPLES) {
    if (!Number.isInteger(size) || size < 1) throw new RangeError(`a frame cannot hold ${size} samples`);
    this.#size = size;
    this.#partial = new Int16Array(size);
  }

  /** The frames that `pcm` completes. An input of exactly one frame is handed back, not copied. */
  push(pcm: Int16Array): Int16Array[] {
    if (this.#filled === 0 && pcm.length === this.#size) return [pcm];
    const frames: Int16Array[] = [];
    for (let at = 0; at < pcm.length; ) {
      const piece = pcm.subarray(at, at + this.#size - this.#filled);
      this.#partial.set(piece, this.#filled);
      this.#filled += piece.length;
      at += piece.length;
      if (this.#filled === this.#size) frames.push(this.#take());
    }
    return frames;
  }

  /** What is left, padded with silence to a whole frame: one frame or none. */
  flush(): Int16Array[] {
    return this.#filled === 0 ? [] : [this.#take()];
  }

  #take(): Int16Array {
    const frame = this.#partial;
    this.#partial = new Int16Array(this.#size);
    this.#filled = 0;
    return frame;
  }
}

const BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;

/** A little-endian copy. */
export function toBytes(pcm: Int16Array): Uint8Array {
  const bytes = new Uint8Array(pcm.buffer, pcm.byteOffset, pcm.byteLength).slice();
  if (BIG_ENDIAN) Buffer.from(bytes.buffer).swap16();
  return bytes;
}

/** A copy of little-endian samples. An odd last byte is dropped. */
export function fromBytes(bytes: Uint8Array): Int16Array {
  const pcm = new Int16Array(Math.floor(bytes.length / 2));
  new Uint8Array(pcm.buffer).set(bytes.subarray(0, pcm.byteLength));
  if (BIG_ENDIAN) Buffer.from(pcm.buffer).swap16();
  return pcm;
}
