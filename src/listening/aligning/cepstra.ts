import { RATE_HZ } from '../../pcm/frames.ts';
import { PowerSpectrum } from '../../pcm/spectrum.ts';

/** Frame `n` stands for samples `n * HOP_SAMPLES` up to the next frame's. */
export const HOP_SAMPLES = 160;
const CEPSTRA = 10;
/** The cepstra and their slopes. */
export const DIMENSIONS = 2 * CEPSTRA;

const BLOCK = 512;
const BANDS = 22;
/** The bands that lie under 3.6 kHz, which are all that a telephone recording has. */
const NARROW_BANDS = 16;
/** Sounds more than 20 dB under a band's usual level count as silence. */
const LOWEST_FLOOR = 0.01;
const HIGHEST_FLOOR = 0.5;
/** No sound of speech stays faint for this long, but one can trail this far into a pause. */
const PAUSE_FRAMES = 40;
const TRAILING_FRAMES = 12;

export type Cepstra = {
  readonly frames: number;
  readonly values: Float32Array;
  readonly isSpeech: Uint8Array;
};

type Bands = {
  frames: number;
  energies: Float32Array;
  isSpeech: Uint8Array;
  usual: number[];
  noise: number[];
};

/**
 * Describes both so that they can be compared: each band is taken relative to its usual level in speech, which
 * removes gain and microphone, and both get the recording's noise floor. Silence is the zero vector.
 */
export function comparableCepstra(recording: Int16Array, reference: Int16Array): [Cepstra, Cepstra] {
  const heard = melBands(recording);
  const sent = melBands(reference);
  const wide = heard.usual[BANDS - 3]! > 1e-4 * heard.usual[NARROW_BANDS - 3]!;
  const floors = heard.noise
    .slice(0, wide ? BANDS : NARROW_BANDS)
    .map((noise, band) => Math.min(HIGHEST_FLOOR, Math.max(LOWEST_FLOOR, (3 * noise) / heard.usual[band]!)));
  return [cepstraOf(heard, floors), cepstraOf(sent, floors)];
}

function melBands(pcm: Int16Array): Bands {
  const frames = Math.ceil(pcm.length / HOP_SAMPLES);
  const energies = new Float32Array(frames * BANDS);
  const loudness = new Float32Array(frames);
  const spectrum = new PowerSpectrum(BLOCK);
  const block = new Float64Array(BLOCK);
  const edges = melEdges();
  for (let frame = 0; frame < frames; frame++) {
    const first = frame * HOP_SAMPLES + (HOP_SAMPLES - BLOCK) / 2;
    // Pre-emphasis keeps rumble and a DC offset out, and gives fricatives their due.
    for (let i = 0; i < BLOCK; i++) block[i] = (pcm[first + i] ?? 0) - 0.97 * (pcm[first + i - 1] ?? 0);
    const power = spectrum.of(block);
    let sum = 0;
    for (let band = 0; band < BANDS; band++) {
      const low = edges[band]!;
      const peak = edges[band + 1]!;
      const high = edges[band + 2]!;
      let energy = 0;
      for (let bin = low + 1; bin < peak; bin++) energy += (power[bin]! * (bin - low)) / (peak - low);
      for (let bin = peak; bin < high; bin++) energy += (power[bin]! * (high - bin)) / (high - peak);
      energies[frame * BANDS + band] = energy;
      sum += Math.sqrt(energy);
    }
    loudness[frame] = sum;
  }
  const audible = loudness.filter((value) => value > 0).sort();
  const quiet = audible[Math.floor(audible.length * 0.05)] ?? 0;
  const loud =
    audible.reduce((sum, value) => sum + value * value, 0) /
    audible.reduce((sum, value) => sum + value, 1e-9);
  const threshold = Math.max(loud / 8, Math.sqrt(quiet * loud));
  const isSpeech = Uint8Array.from(loudness, (value) => (value >= threshold ? 1 : 0));
  const usual = meanBands(energies, (frame) => isSpeech[frame] === 1);
  const noise = meanBands(energies, (frame) => loudness[frame]! > 0 && loudness[frame]! <= 1.3 * quiet);
  return { frames, energies, isSpeech, usual, noise };
}

/** Each band's mean over the chosen frames, taken on fourth roots so that a few loud frames do not set it. */
function meanBands(energies: Float32Array, chosen: (frame: number) => boolean): number[] {
  const sums = new Float64Array(BANDS);
  let count = 0;
  for (let frame = 0; frame * BANDS < energies.length; frame++) {
    if (!chosen(frame)) continue;
    count++;
    for (let band = 0; band < BANDS; band++)
      sums[band]! += Math.sqrt(Math.sqrt(energies[frame * BANDS + band]!));
  }
  return Array.from(sums, (sum) => (sum / Math.max(1, count)) ** 4 + 1e-6);
}

/** The bins at which triangular bands from 100 Hz to 7 kHz start, peak and end. */
function melEdges(): Int32Array {
  const ratio = (700 + 7000) / (700 + 100);
  return Int32Array.from({ length: BANDS + 2 }, (_, i) =>
    Math.round(((800 * ratio ** (i / (BANDS + 1)) - 700) * BLOCK) / RATE_HZ),
  );
}

/** Makes silence of long faint stretches, which would otherwise pass for a drawn-out consonant. */
function blankPauses(values: Float32Array, isSpeech: Uint8Array): void {
  for (let from = 0, to = 0; from < isSpeech.length; from = to + 1) {
    to = from;
    while (isSpeech[to] === 0) to++;
    if (to - from < PAUSE_FRAMES) continue;
    values.fill(0, (from + TRAILING_FRAMES) * DIMENSIONS, (to - TRAILING_FRAMES) * DIMENSIONS);
  }
}

function cepstraOf({ frames, energies, isSpeech, usual }: Bands, floors: readonly number[]): Cepstra {
  const bands = floors.length;
  const basis = Float64Array.from({ length: CEPSTRA * bands }, (_, i) => {
    const order = Math.floor(i / bands);
    return (Math.cos((Math.PI * order * ((i % bands) + 0.5)) / bands) * (order === 0 ? 1 : 2)) / bands;
  });
  const logs = new Float64Array(bands);
  const values = new Float32Array(frames * DIMENSIONS);
  for (let frame = 0; frame < frames; frame++) {
    for (let band = 0; band < bands; band++) {
      logs[band] = Math.log(Math.max(1, energies[frame * BANDS + band]! / (usual[band]! * floors[band]!)));
    }
    for (let order = 0; order < CEPSTRA; order++) {
      let sum = 0;
      for (let band = 0; band < bands; band++) sum += logs[band]! * basis[order * bands + band]!;
      values[frame * DIMENSIONS + order] = sum;
    }
  }
  blankPauses(values, isSpeech);
  for (let frame = 0; frame < frames; frame++) {
    const before = Math.max(0, frame - 2) * DIMENSIONS;
    const after = Math.min(frames - 1, frame + 2) * DIMENSIONS;
    for (let order = 0; order < CEPSTRA; order++) {
      values[frame * DIMENSIONS + CEPSTRA + order] = (values[after + order]! - values[before + order]!) / 2;
    }
  }
  return { frames, values, isSpeech };
}
