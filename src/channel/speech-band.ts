import { FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import { FULL_SCALE, gainFromDb } from '../pcm/levels.ts';
import { PowerSpectrum } from '../pcm/spectrum.ts';

const LOW_HZ = 300;
const HIGH_HZ = 3400;
const BLOCK = 512;
/** Squared Hann windows that are a third of their length apart add up to a constant. */
const EXACT_HOP = 171;
/** Over more than a second the gaps between sparser windows average out. */
const SPARSE_HOP = 397;
const HANN_ENERGY = (3 * BLOCK) / 8;
/** A frame this far below the loudest is not speech. */
const ACTIVE_RANGE_DB = 35;
/** Gaps up to 200 ms count as speech, as ITU-T P.56's hangover has it. */
const BRIDGED_FRAMES = 10;
/** What noise is set against when nobody speaks: the nominal level of telephone speech. */
const NOMINAL_POWER = (FULL_SCALE * gainFromDb(-26)) ** 2;

const spectrum = new PowerSpectrum(BLOCK);
/** How much of each bin lies in the band. */
const SHARES = Float64Array.from({ length: Math.ceil((HIGH_HZ * BLOCK) / RATE_HZ) + 1 }, (_, bin) => {
  const binHz = RATE_HZ / BLOCK;
  return Math.max(0, Math.min(bin + 0.5, HIGH_HZ / binHz) - Math.max(bin - 0.5, LOW_HZ / binHz));
});

/** The sum of squares that the samples would have if only 300 to 3400 Hz were left. */
export function bandEnergy(samples: Int16Array | Float64Array, hop = EXACT_HOP): number {
  const block = new Float64Array(BLOCK);
  let energy = 0;
  for (let at = hop - BLOCK; at < samples.length; at += hop) {
    if (at < 0 || at + BLOCK > samples.length) block.fill(0);
    block.set(samples.subarray(Math.max(0, at), at + BLOCK), Math.max(0, -at));
    const power = spectrum.of(block);
    for (let bin = 0; bin < SHARES.length; bin++) energy += SHARES[bin]! * power[bin]!;
  }
  return (2 * energy * hop) / (BLOCK * HANN_ENERGY);
}

/** The same for speech or noise, which unlike an impulse response have no one moment that matters. */
export function steadyBandEnergy(samples: Int16Array | Float64Array): number {
  return bandEnergy(samples, samples.length > RATE_HZ ? SPARSE_HOP : EXACT_HOP);
}

/** The mean power in the band while there is speech. Pauses do not lower it. */
export function activeSpeechPower(speech: readonly Int16Array[]): number {
  let energy = 0;
  let samples = 0;
  for (const pcm of speech) {
    for (const [from, to] of activeStretches(pcm)) {
      energy += steadyBandEnergy(pcm.subarray(from, to));
      samples += to - from;
    }
  }
  return energy > 0 ? energy / samples : NOMINAL_POWER;
}

function activeStretches(pcm: Int16Array): [number, number][] {
  const energies = new Float64Array(Math.ceil(pcm.length / FRAME_SAMPLES));
  for (let frame = 0; frame < energies.length; frame++) {
    const end = Math.min(pcm.length, (frame + 1) * FRAME_SAMPLES);
    let energy = 0;
    for (let i = frame * FRAME_SAMPLES; i < end; i++) energy += pcm[i]! * pcm[i]!;
    energies[frame] = energy;
  }
  const floor = energies.reduce((most, energy) => Math.max(most, energy), 0) / 10 ** (ACTIVE_RANGE_DB / 10);
  const stretches: [number, number][] = [];
  for (const [frame, energy] of energies.entries()) {
    if (energy <= floor) continue;
    const from = frame * FRAME_SAMPLES;
    const to = Math.min(pcm.length, from + FRAME_SAMPLES);
    const last = stretches.at(-1);
    if (last && from - last[1] <= BRIDGED_FRAMES * FRAME_SAMPLES) last[1] = to;
    else stretches.push([from, to]);
  }
  return stretches;
}
