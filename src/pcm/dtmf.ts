import type { Samples } from '../clock/samples.ts';
import { RATE_HZ } from './frames.ts';
import { FULL_SCALE, gainFromDb } from './levels.ts';

// ITU-T Q.23: a key sounds the tone of its row and the tone of its column.
export const KEYPAD = '123A456B789C*0#D';
export const ROWS_HZ = [697, 770, 852, 941];
export const COLUMNS_HZ = [1209, 1336, 1477, 1633];
/** The upper tone is sent 2 dB louder, as telephones do, because a line weakens it more. */
const ROW_PEAK = FULL_SCALE * gainFromDb(-14);
const COLUMN_PEAK = FULL_SCALE * gainFromDb(-12);
/** 100 ms each. */
const PRESS_SAMPLES = 1600;
const GAP_SAMPLES = 1600;
const RAMP_SAMPLES = 32;

export interface KeyPress {
  readonly digit: string;
  readonly start: Samples;
  readonly end: Samples;
}

/** The audio starts with the first press and ends with the last. */
export function dtmfTones(digits: string): { pcm: Int16Array; presses: readonly KeyPress[] } {
  const presses = Array.from(digits, (digit, index) => {
    const start = index * (PRESS_SAMPLES + GAP_SAMPLES);
    return { digit, start, end: start + PRESS_SAMPLES };
  });
  const pcm = new Int16Array(presses.at(-1)?.end ?? 0);
  for (const { digit, start } of presses) {
    const key = KEYPAD.indexOf(digit);
    if (key < 0) throw new RangeError(`a keypad has 0-9, A-D, * and # (got ${digit})`);
    for (let i = 0; i < PRESS_SAMPLES; i++) {
      const radiansPerHz = (2 * Math.PI * i) / RATE_HZ;
      const row = ROW_PEAK * Math.sin(radiansPerHz * ROWS_HZ[key >> 2]!);
      const column = COLUMN_PEAK * Math.sin(radiansPerHz * COLUMNS_HZ[key & 3]!);
      const ramp = Math.min(1, (i + 1) / RAMP_SAMPLES, (PRESS_SAMPLES - i) / RAMP_SAMPLES);
      pcm[start + i] = Math.round(ramp * (row + column));
    }
  }
  return { pcm, presses };
}
