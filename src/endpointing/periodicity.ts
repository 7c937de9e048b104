/** 40 ms. */
export const PERIODICITY_SAMPLES = 640;
// Pitches from 400 Hz down to 62 Hz.
const LEAST_LAG = 40;
const MOST_LAG = 256;
const LEAST_CORRELATION = 0.55;

/** Whether the audio has a pitch, as a vowel or an "m" has and noise has not. `ring` starts at `oldest`. */
export function isPeriodic(ring: Float32Array, oldest: number): boolean {
  // Half the rate is plenty for a pitch, and a quarter of the work.
  const x = new Float32Array(ring.length / 2);
  for (let i = 0; i < x.length; i++) {
    const at = (oldest + 2 * i) % ring.length;
    x[i] = ring[at]! + ring[at + 1]!;
  }
  const from = MOST_LAG / 2;
  let energy = 0;
  for (let i = from; i < x.length; i++) energy += x[i]! * x[i]!;
  for (let lag = LEAST_LAG / 2; lag <= from; lag++) {
    let product = 0;
    let lagged = 0;
    for (let i = from; i < x.length; i++) {
      product += x[i]! * x[i - lag]!;
      lagged += x[i - lag]! * x[i - lag]!;
    }
    if (product > LEAST_CORRELATION * Math.sqrt(energy * lagged)) return true;
  }
  return false;
}
