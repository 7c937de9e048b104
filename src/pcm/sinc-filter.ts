/** A Kaiser-windowed sinc, sampled at each position that an output can take between two inputs. */
export interface SincFilter {
  /** Outputs and inputs in one period of the two rates. */
  readonly up: number;
  readonly down: number;
  /** Inputs that one output draws on, half of them ahead of it. A multiple of four. */
  readonly taps: number;
  /** Equal to `up`, or fewer when the rates share no large divisor; outputs then fall between rows. */
  readonly phases: number;
  /** `phases + 1` rows of `taps`. */
  readonly weights: Float64Array;
}

const STOPBAND_DB = 86;
/** Of the lower rate's Nyquist frequency: 3400 Hz on a telephone line. The stopband starts at Nyquist. */
const PASSBAND = 0.85;
const MAX_PHASES = 640;
const MAX_CACHED = 32;

const cached = new Map<string, SincFilter>();

export function sincFilter(fromHz: number, toHz: number): SincFilter {
  const divisor = gcd(fromHz, toHz);
  const key = `${toHz / divisor}/${fromHz / divisor}`;
  let filter = cached.get(key);
  if (!filter) {
    if (cached.size >= MAX_CACHED) cached.clear();
    filter = design(toHz / divisor, fromHz / divisor);
    cached.set(key, filter);
  }
  return filter;
}

function design(up: number, down: number): SincFilter {
  const nyquistRadians = Math.PI * Math.min(1, up / down);
  const cutoffRadians = (nyquistRadians * (1 + PASSBAND)) / 2;
  // Kaiser's estimates of the length and the shape that reach a given attenuation.
  const taps = 4 * Math.ceil((STOPBAND_DB - 7.95) / (2.285 * nyquistRadians * (1 - PASSBAND)) / 4);
  const beta = 0.1102 * (STOPBAND_DB - 8.7);
  const phases = Math.min(up, MAX_PHASES);
  const weights = new Float64Array((phases + 1) * taps);
  for (let phase = 0; phase <= phases; phase++) {
    const row = Float64Array.from({ length: taps }, (_, tap) => {
      const distance = tap + 1 - taps / 2 - phase / phases;
      const sinc = distance === 0 ? cutoffRadians : Math.sin(cutoffRadians * distance) / distance;
      return sinc * besselI0(beta * Math.sqrt(Math.max(0, 1 - ((2 * distance) / taps) ** 2)));
    });
    const sum = row.reduce((total, weight) => total + weight, 0);
    weights.set(
      row.map((weight) => weight / sum),
      phase * taps,
    );
  }
  return { up, down, taps, phases, weights };
}

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-12; k++) {
    term *= (x * x) / (4 * k * k);
    sum += term;
  }
  return sum;
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
