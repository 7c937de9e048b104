/** 40 ms. */
export const PERIODICITY_SAMPLES = 640;
// Pitches from 400 Hz down to 62 Hz.
const LEAST_LAG = 40;
const MOST_LAG = 256;
const LEAST_CORRELATION = 0.55;

/** Half the rate is plenty for a pitch, and a quarter of the work. */
const halfRate = new Float32Array(PERIODICITY_SAMPLES / 2);

/** Whether the audio has a pitch, as a vowel or an "m" has and noise has not. `ring` starts at `oldest`. */
export function isPeriodic(ring: Float32Array, oldest: number): boolean {
  const x = halfRate;
  for (let i = 0; i < x.length; i++) {
    const at = (oldest + 2 * i) % ring.length;
    x[i] = ring[at]! + ring[at + 1]!;
  }
  const from = MOST_LAG / 2;
  let energy = 0;
  for (let i = from; i < x.length; i++) energy += x[i]! * x[i]!;
  let lagged = energy;
  for (let lag = 1; lag <= from; lag++) {
    lagged += x[from - lag]! ** 2 - x[x.length - lag]! ** 2;
    if (lag < LEAST_LAG / 2) continue;
    let even = 0;
    let odd = 0;
    for (let i = from; i < x.length; i += 2) {
      even += x[i]! * x[i - lag]!;
      odd += x[i + 1]! * x[i + 1 - lag]!;
    }
    if (even + odd > LEAST_CORRELATION * Math.sqrt(energy * lagged)) return true;
  }
  return false;
}
