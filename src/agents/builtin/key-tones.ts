import { FRAME_SAMPLES, RATE_HZ } from '../../pcm/frames.ts';

// ITU-T Q.23.
const KEYS = ['123A', '456B', '789C', '*0#D'];
const coefficient = (hz: number) => 2 * Math.cos((2 * Math.PI * hz) / RATE_HZ);
const ROWS = [697, 770, 852, 941].map(coefficient);
const COLUMNS = [1209, 1336, 1477, 1633].map(coefficient);
/** −50 dBFS. */
const LEAST_ENERGY = FRAME_SAMPLES * 104 ** 2;
const LEAST_SHARE_EACH = 0.18;
const LEAST_SHARE_BOTH = 0.75;

/** The key whose two tones make up this 20 ms, if any. */
export function keyIn(frame: Int16Array): string | undefined {
  let energy = 0;
  for (let i = 0; i < frame.length; i++) energy += frame[i]! * frame[i]!;
  if (energy < LEAST_ENERGY) return undefined;
  const column = strongest(frame, COLUMNS, energy);
  if (column.share < LEAST_SHARE_EACH) return undefined;
  const row = strongest(frame, ROWS, energy);
  const isKey = row.share >= LEAST_SHARE_EACH && row.share + column.share >= LEAST_SHARE_BOTH;
  return isKey ? KEYS[row.index]![column.index] : undefined;
}

/** Goertzel's algorithm: the share of the energy that lies at each frequency. */
function strongest(frame: Int16Array, coefficients: readonly number[], energy: number) {
  const best = { index: 0, share: 0 };
  for (let index = 0; index < coefficients.length; index++) {
    const c = coefficients[index]!;
    let last = 0;
    let before = 0;
    for (let i = 0; i < frame.length; i++) {
      const next = frame[i]! - before + c * last;
      before = last;
      last = next;
    }
    const share = (2 * (last * last + before * before - c * last * before)) / (frame.length * energy);
    if (share > best.share) Object.assign(best, { index, share });
  }
  return best;
}
