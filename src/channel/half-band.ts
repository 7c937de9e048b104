import { clampSample } from '../pcm/levels.ts';

// Between 16 and 8 kHz a telephone codec has an elliptic filter, not a long sinc. This is one, as two
// chains of all-pass sections (Valenzuela and Constantinides, 1983), at a tenth of the sinc's cost.
const SECTIONS = 6;
/** It passes up to 3600 Hz and stops from 4400 Hz: the gap as a share of 16 kHz. */
const TRANSITION = 0.05;

/** Of both filters together, in samples at 16 kHz, for speech frequencies. */
export const HALF_BAND_DELAY = 6;

function design(): Float64Array {
  const k = Math.tan(((1 - 2 * TRANSITION) * Math.PI) / 4) ** 2;
  const root = (1 - k * k) ** 0.25;
  const e = (0.5 * (1 - root)) / (1 + root);
  const nome = e + 2 * e ** 5 + 15 * e ** 9 + 150 * e ** 13;
  return Float64Array.from({ length: SECTIONS }, (_, section) => {
    const angle = (Math.PI * (section + 1)) / (2 * SECTIONS + 1);
    let above = 0;
    let below = 0.5;
    for (let m = 0; m < 8; m++) {
      above += (-1) ** m * nome ** (m * (m + 1)) * Math.sin((2 * m + 1) * angle);
      if (m > 0) below += (-1) ** m * nome ** (m * m) * Math.cos(2 * m * angle);
    }
    const squared = ((nome ** 0.25 * above) / below) ** 2;
    const x = Math.sqrt((1 - squared * k) * (1 - squared / k)) / (1 + squared);
    return (1 - x) / (1 + x);
  });
}

const COEFFICIENTS = design();

/** Three all-pass sections in a row. */
class Chain {
  readonly #first: number;
  /** The last input of each section, and the last output of the third. */
  readonly #state = new Float64Array(4);

  constructor(first: 0 | 1) {
    this.#first = first;
  }

  run(samples: Float64Array): void {
    const a = COEFFICIENTS[this.#first]!;
    const b = COEFFICIENTS[this.#first + 2]!;
    const c = COEFFICIENTS[this.#first + 4]!;
    const state = this.#state;
    let s0 = state[0]!;
    let s1 = state[1]!;
    let s2 = state[2]!;
    let s3 = state[3]!;
    for (let i = 0; i < samples.length; i++) {
      // The offset keeps a dying state from reaching denormal numbers, which are slow.
      const x = samples[i]! + 1e-9;
      const y1 = a * (x - s1) + s0;
      const y2 = b * (y1 - s2) + s1;
      s3 = c * (y2 - s3) + s2;
      s0 = x;
      s1 = y1;
      s2 = y2;
      samples[i] = s3;
    }
    state[0] = s0;
    state[1] = s1;
    state[2] = s2;
    state[3] = s3;
  }
}

/** Halves, or else doubles, the rate of one stream of frames that hold `narrowLength` samples at 8 kHz. */
export class HalfBand {
  readonly #chains = [new Chain(0), new Chain(1)] as const;
  readonly #a: Float64Array;
  readonly #b: Float64Array;

  constructor(narrowLength: number) {
    this.#a = new Float64Array(narrowLength);
    this.#b = new Float64Array(narrowLength);
  }

  halve(wide: Int16Array): Int16Array {
    const a = this.#a;
    const b = this.#b;
    for (let i = 0; i < a.length; i++) {
      a[i] = wide[2 * i + 1]!;
      b[i] = wide[2 * i]!;
    }
    this.#run();
    const narrow = new Int16Array(a.length);
    for (let i = 0; i < a.length; i++) narrow[i] = clampSample((a[i]! + b[i]!) / 2);
    return narrow;
  }

  double(narrow: Int16Array): Int16Array {
    const a = this.#a;
    const b = this.#b;
    a.set(narrow);
    b.set(a);
    this.#run();
    const wide = new Int16Array(2 * a.length);
    for (let i = 0; i < a.length; i++) {
      wide[2 * i] = clampSample(a[i]!);
      wide[2 * i + 1] = clampSample(b[i]!);
    }
    return wide;
  }

  #run(): void {
    this.#chains[0].run(this.#a);
    this.#chains[1].run(this.#b);
  }
}
