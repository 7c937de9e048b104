/** An in-place complex transform of one size, a power of two. */
export class Fft {
  /** Each index with its bits reversed. */
  readonly reversed: Uint16Array;
  readonly #cos: Float64Array;
  readonly #sin: Float64Array;

  constructor(size: number) {
    const angle = (2 * Math.PI) / size;
    this.#cos = Float64Array.from({ length: size }, (_, i) => Math.cos(angle * i));
    this.#sin = Float64Array.from({ length: size }, (_, i) => -Math.sin(angle * i));
    this.reversed = new Uint16Array(size);
    for (let i = 1; i < size; i++) this.reversed[i] = (this.reversed[i >> 1]! >> 1) | (i & 1 ? size >> 1 : 0);
  }

  /** With the two parts swapped this is the inverse, scaled up by the size. */
  transform(re: Float64Array, im: Float64Array): void {
    for (let a = 0; a < re.length; a++) {
      const b = this.reversed[a]!;
      if (b <= a) continue;
      const heldRe = re[a]!;
      const heldIm = im[a]!;
      re[a] = re[b]!;
      im[a] = im[b]!;
      re[b] = heldRe;
      im[b] = heldIm;
    }
    this.transformReversed(re, im);
  }

  /** For input in `reversed` order. Radix 4, after one radix-2 pass when the size is an odd power of two. */
  transformReversed(re: Float64Array, im: Float64Array): void {
    const size = re.length;
    const cos = this.#cos;
    const sin = this.#sin;
    let span = 1;
    if (Math.clz32(size) % 2 === 0) {
      for (let a = 0; a < size; a += 2) {
        const bRe = re[a + 1]!;
        const bIm = im[a + 1]!;
        re[a + 1] = re[a]! - bRe;
        im[a + 1] = im[a]! - bIm;
        re[a] = re[a]! + bRe;
        im[a] = im[a]! + bIm;
      }
      span = 2;
    }
    for (; span < size; span <<= 2) {
      const step = (size / (4 * span)) | 0;
      for (let k = 0; k < span; k++) {
        const cos1 = cos[k * step]!;
        const sin1 = sin[k * step]!;
        const cos2 = cos[2 * k * step]!;
        const sin2 = sin[2 * k * step]!;
        const cos3 = cos[3 * k * step]!;
        const sin3 = sin[3 * k * step]!;
        for (let a = k; a < size; a += span << 2) {
          const b = a + span;
          const c = b + span;
          const d = c + span;
          const bRe = re[b]! * cos2 - im[b]! * sin2;
          const bIm = re[b]! * sin2 + im[b]! * cos2;
          const cRe = re[c]! * cos1 - im[c]! * sin1;
          const cIm = re[c]! * sin1 + im[c]! * cos1;
          const dRe = re[d]! * cos3 - im[d]! * sin3;
          const dIm = re[d]! * sin3 + im[d]! * cos3;
          const sumRe = re[a]! + bRe;
          const sumIm = im[a]! + bIm;
          const restRe = re[a]! - bRe;
          const restIm = im[a]! - bIm;
          re[a] = sumRe + (cRe + dRe);
          im[a] = sumIm + (cIm + dIm);
          re[b] = restRe + (cIm - dIm);
          im[b] = restIm - (cRe - dRe);
          re[c] = sumRe - (cRe + dRe);
          im[c] = sumIm - (cIm + dIm);
          re[d] = restRe - (cIm - dIm);
          im[d] = restIm + (cRe - dRe);
        }
      }
    }
  }
}
