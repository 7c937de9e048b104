import { Fft } from './fft.ts';

/** Power spectra of sine-windowed blocks of one size. Nothing is allocated after construction. */
export class PowerSpectrum {
  private readonly half: number;
  private readonly window: Float64Array;
  private readonly fft: Fft;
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
    this.fft = new Fft(half);
    this.re = new Float64Array(half);
    this.im = new Float64Array(half);
    this.power = new Float64Array(half);
  }

  /** Squared magnitudes of bins 0 to size/2 − 1. The next call overwrites them. */
  of(block: Float64Array): Float64Array {
    const { half, window, fft, cos, sin, re, im, power } = this;
    const { reversed } = fft;
    // A real block is transformed as a complex one of half the length, and untangled afterwards.
    for (let i = 0; i < half; i++) {
      const from = reversed[i]! << 1;
      re[i] = block[from]! * window[from]!;
      im[i] = block[from + 1]! * window[from + 1]!;
    }
    fft.transformReversed(re, im);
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
}
