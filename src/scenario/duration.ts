import { fromMs, type Samples } from '../clock/samples.ts';

const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, min: 60_000 };
const DURATION = /^(\d+(?:\.\d+)?|\.\d+)\s*(ms|s|min)$/i;
const MAX_DURATION_MS = 60 * 60_000;

/** Reads `900ms` or `1.2s`. Returns what is wrong as a string. */
export function readDuration(written: string | number): Samples | string {
  const text = String(written).trim();
  if (text === '0') return 0;
  const [, amount, unit] = DURATION.exec(text) ?? [];
  if (amount && unit) {
    const ms = Number(amount) * MS_PER_UNIT[unit.toLowerCase()]!;
    return ms <= MAX_DURATION_MS ? fromMs(ms) : `is over the limit of 60min (got ${text})`;
  }
  const bare = Number(text);
  if (!(bare > 0)) return `must be a duration such as 500ms or 1.2s (got ${text || 'nothing'})`;
  const ms = bare < 20 ? Math.round(bare * 1000) : bare;
  return `needs a unit: write ${ms}ms or ${ms / 1000}s (got ${text})`;
}
