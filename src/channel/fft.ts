/** An in-place complex transform of one size, a power of two. */
export class Fft {
  readonly #reversed: Uint16Array;
  readonly #cos: Float64Array;
  readonly #sin: Float64Array;

  constructor(size: number) {
    this.#cos = Float64Array.from({ length: size / 2 }, (_, i) => Math.cos((2 * Math.PI * i) / size));
    this.#sin = Float64Array.from({ length: size / 2 }, (_, i) => -Math.sin((2 * Math.PI * i) / size));
    this.#reversed = new Uint16Array(size);
    for (let i = 1; i < size; i++)
      this.#reversed[i] = (this.#reversed[i >> 1]! >> 1) | (i & 1 ? size >> 1 : 0);
  }

  /** With the two parts swapped this is the inverse, scaled up by the size. */
  transform(re: Float64Array, im: Float64Array): void {
    const size = re.length;
    for (let a = 0; a < size; a++) {
      const b = this.#reversed[a]!;
      if (b <= a) continue;
      const heldRe = re[a]!;
      const heldIm = im[a]!;
      re[a] = re[b]!;
      im[a] = im[b]!;
      re[b] = heldRe;
      im[b] = heldIm;
    }
    for (let span = 1, step = size >> 1; span < size; span <<= 1, step >>= 1) {
      for (let k = 0; k < span; k++) {
        const cos = this.#cos[k * step]!;
        const sin = this.#sin[k * step]!;
        for (let a = k; a < size; a += span << 1) {
          const b = a + span;
          const turnedRe = re[b]! * cos - im[b]! * sin;
          const turnedIm = re[b]! * sin + im[b]! * cos;
          re[b] = re[a]! - turnedRe;
          im[b] = im[a]! - turnedIm;
          re[a]! += turnedRe;
          im[a]! += turnedIm;
        }
      }
    }
  }
}
