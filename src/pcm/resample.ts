import { concat } from './frames.ts';
import { clampSample } from './levels.ts';
import { type SincFilter, sincFilter } from './sinc-filter.ts';

/** Long inputs are taken in pieces, so the working buffer stays small. */
const PIECE_SAMPLES = 4096;

/**
 * Converts a stream between two rates. Output `n` lies at time `n / toHz` of the input, however the
 * input is cut up, so the filter shows as output that comes late, never as output that is shifted.
 */
export class Resampler {
  /** Input samples that must follow a moment before the output for that moment is given. */
  readonly lookAheadSamples: number;
  readonly #filter: SincFilter | null;
  readonly #held: Float64Array;
  #heldCount = 0;
  /** Every held sample from this index on is zero. */
  #silentFrom = 0;
  /** How far the next output lies past an input sample, in units of `1 / up`. */
  #phase = 0;

  constructor(fromHz: number, toHz: number) {
    if (![fromHz, toHz].every((hz) => Number.isInteger(hz) && hz > 0)) {
      throw new RangeError(`sample rates are whole numbers above 0 (got ${fromHz} and ${toHz})`);
    }
    this.#filter = fromHz === toHz ? null : sincFilter(fromHz, toHz);
    this.lookAheadSamples = (this.#filter?.taps ?? 0) / 2;
    this.#held = new Float64Array(this.#filter ? this.#filter.taps + PIECE_SAMPLES : 0);
    this.#reset();
  }

  /** At equal rates the input is handed back, not copied. */
  push(pcm: Int16Array): Int16Array {
    const filter = this.#filter;
    if (!filter) return pcm;
    const out = new Int16Array(this.#ready(filter, this.#heldCount + pcm.length));
    for (let at = 0, written = 0; at < pcm.length; at += PIECE_SAMPLES) {
      this.#hold(pcm.length <= PIECE_SAMPLES ? pcm : pcm.subarray(at, at + PIECE_SAMPLES));
      written += this.#drain(filter, out, written);
    }
    return out;
  }

  /** Ends the stream, which then totals `ceil(inputs * toHz / fromHz)` samples, and starts a new one. */
  flush(): Int16Array {
    const tail = this.push(new Int16Array(this.lookAheadSamples));
    this.#reset();
    return tail;
  }

  #reset(): void {
    this.#heldCount = Math.max(0, this.lookAheadSamples - 1);
    this.#held.fill(0, 0, this.#heldCount);
    this.#silentFrom = 0;
    this.#phase = 0;
  }

  #ready({ up, down, taps }: SincFilter, inputs: number): number {
    return Math.max(0, Math.ceil(((inputs - taps + 1) * up - this.#phase) / down));
  }

  #hold(pcm: Int16Array): void {
    let sounding = pcm.length;
    while (sounding > 0 && pcm[sounding - 1] === 0) sounding--;
    if (sounding > 0) this.#silentFrom = this.#heldCount + sounding;
    this.#held.set(pcm, this.#heldCount);
    this.#heldCount += pcm.length;
  }

  #drain(filter: SincFilter, out: Int16Array, outAt: number): number {
    const { up, down } = filter;
    const count = this.#ready(filter, this.#heldCount);
    const sounding = Math.min(count, Math.ceil((this.#silentFrom * up - this.#phase) / down));
    if (sounding > 0) {
      const convolve = filter.phases === up ? convolveOnRows : convolveBetweenRows;
      convolve(filter, this.#held, this.#phase, out.subarray(outAt, outAt + sounding));
    }
    const position = this.#phase + count * down;
    const used = Math.floor(position / up);
    this.#phase = position % up;
    this.#held.copyWithin(0, used, this.#heldCount);
    this.#heldCount -= used;
    this.#silentFrom = Math.max(0, this.#silentFrom - used);
    return count;
  }
}

export function resample(pcm: Int16Array, fromHz: number, toHz: number): Int16Array {
  if (fromHz === toHz) return pcm;
  const resampler = new Resampler(fromHz, toHz);
  return concat([resampler.push(pcm), resampler.flush()]);
}

/** Outputs `up` apart share a row of weights, so four are summed in one pass over it. */
function convolveOnRows(filter: SincFilter, input: Float64Array, phase: number, out: Int16Array): void {
  const { up, down, taps, weights } = filter;
  for (let first = 0; first < Math.min(up, out.length); first++) {
    const position = phase + first * down;
    const row = (position % up) * taps;
    let at = Math.floor(position / up);
    let n = first;
    for (; n + 3 * up < out.length; n += 4 * up, at += 4 * down) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let tap = 0; tap < taps; tap++) {
        const weight = weights[(row + tap) | 0]!;
        const i = (at + tap) | 0;
        a += weight * input[i]!;
        b += weight * input[(i + down) | 0]!;
        c += weight * input[(i + down + down) | 0]!;
        d += weight * input[(i + down + down + down) | 0]!;
      }
      out[n] = clampSample(a);
      out[n + up] = clampSample(b);
      out[n + 2 * up] = clampSample(c);
      out[n + 3 * up] = clampSample(d);
    }
    for (; n < out.length; n += up, at += down) out[n] = clampSample(dot(weights, row, input, at, taps));
  }
}

function convolveBetweenRows(filter: SincFilter, input: Float64Array, phase: number, out: Int16Array): void {
  const { up, down, taps, phases, weights } = filter;
  for (let n = 0; n < out.length; n++) {
    const position = phase + n * down;
    const at = Math.floor(position / up);
    const between = ((position % up) * phases) / up;
    const row = Math.floor(between);
    const before = dot(weights, row * taps, input, at, taps);
    const after = dot(weights, (row + 1) * taps, input, at, taps);
    out[n] = clampSample(before + (after - before) * (between - row));
  }
}

function dot(weights: Float64Array, row: number, input: Float64Array, at: number, taps: number): number {
  let sum = 0;
  for (let tap = 0; tap < taps; tap++) sum += weights[row + tap]! * input[at + tap]!;
  return sum;
}
