/** Power spectra of sine-windowed blocks of one size. Nothing is allocated after construction. */
export class PowerSpectrum {
  private readonly half: number;
  private readonly window: Float64Array;
  private readonly reversed: Uint16Array;
  private readonly cos: Float64Array;
  private readonly sin: Float64Array;
  private readonly re: Float64Array;
  private readonly im: Float64Array;
  private readonly power: Float64Array;

  /** `size` is a power of two, 8 or more. */
  constructor(size: number) {
    const half = size / 2;
    const angle = (2 * Math.PI) / size;
    this.half = half;
    this.window = Float64Array.from({ length: size }, (_, i) => Math.sin((angle * i) / 2));
    this.cos = Float64Array.from({ length: size }, (_, i) => Math.cos(angle * i));
    this.sin = Float64Array.from({ length: size }, (_, i) => -Math.sin(angle * i));
    this.reversed = new Uint16Array(half);
    for (let i = 1; i < half; i++) this.reversed[i] = (this.reversed[i >> 1]! >> 1) | (i & 1 ? half >> 1 : 0);
    this.re = new Float64Array(half);
    this.im = new Float64Array(half);
    this.power = new Float64Array(half);
  }

  /** Squared magnitudes of bins 0 to size/2 − 1. The next call overwrites them. */
  of(block: Float64Array): Float64Array {
    const { half, window, reversed, cos, sin, re, im, power } = this;
    // A real block is transformed as a complex one of half the length, and untangled afterwards.
    for (let i = 0; i < half; i++) {
      const from = reversed[i]! << 1;
      re[i] = block[from]! * window[from]!;
      im[i] = block[from + 1]! * window[from + 1]!;
    }
    this.transform();
    power[0] = (re[0]! + im[0]!) ** 2;
    for (let k = 1, mirror = half - 1; k <= mirror; k++, mirror--) {
      const evenRe = re[k]! + re[mirror]!;
      const evenIm = im[k]! - im[mirror]!;
      const oddRe = im[k]! + im[mirror]!;
      const oddIm = re[mirror]! - re[k]!;
      const turnedRe = oddRe * cos[k]! - oddIm * sin[k]!;
      const turnedIm = oddRe * sin[k]! + oddIm * cos[k]!;
      const sumRe = evenRe + turnedRe;
      const sumIm = evenIm + turnedIm;
      const restRe = evenRe - turnedRe;
      const restIm = evenIm - turnedIm;
      power[k] = 0.25 * (sumRe * sumRe + sumIm * sumIm);
      power[mirror] = 0.25 * (restRe * restRe + restIm * restIm);
    }
    return power;
  }

  /** In-place radix-4 decimation in time, after one radix-2 pass when the length is an odd power of two. */
  private transform(): void {
    const { half, cos, sin, re, im } = this;
    let span = 1;
    if (Math.clz32(half) % 2 === 0) {
      for (let a = 0; a < half; a += 2) {
        const bRe = re[a + 1]!;
        const bIm = im[a + 1]!;
        re[a + 1] = re[a]! - bRe;
        im[a + 1] = im[a]! - bIm;
        re[a] = re[a]! + bRe;
        im[a] = im[a]! + bIm;
      }
      span = 2;
    }
    for (; span < half; span <<= 2) {
      const step = (half / (2 * span)) | 0;
      for (let k = 0; k < span; k++) {
        const cos1 = cos[k * step]!;
        const sin1 = sin[k * step]!;
        const cos2 = cos[2 * k * step]!;
        const sin2 = sin[2 * k * step]!;
        const cos3 = cos[3 * k * step]!;
        const sin3 = sin[3 * k * step]!;
        for (let a = k; a < half; a += span << 2) {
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
