import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { fromMs, type Samples } from '../../clock/samples.ts';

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

export const duration = z
  .union([z.string(), z.number()])
  .transform((written, context) => {
    const read = readDuration(written);
    if (typeof read === 'number') return read;
    context.addIssue({ code: 'custom', message: read });
    return z.NEVER;
  })
  .describe('A duration with its unit, such as 900ms or 1.2s');

export const text = z.string().max(5000);

export const probability = z.number().min(0).max(1);

/** Data that is the user's own: audiosim neither checks nor changes it. */
export const data = z.record(z.string(), z.unknown());

/** One value or a list of them, read as a list. */
export function oneOrMany<T extends z.ZodType>(item: T) {
  return z
    .union([z.array(item), item])
    .transform((value) => (Array.isArray(value) ? value : [value]) as z.output<T>[]);
}

/** The known name that `name` is most likely a slip for. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lower = name.toLowerCase();
  const folded = known.map((key) => key.toLowerCase());
  const best = closest(lower, folded);
  const near = distance(lower, best) <= Math.max(2, lower.length / 3);
  const related = folded.findIndex((key) => key.length > 3 && (key.includes(lower) || lower.includes(key)));
  return known[near ? folded.indexOf(best) : related];
}

export function suggest(name: string, known: readonly string[]): string {
  const match = nearest(name, known);
  return match ? `did you mean ${match}?` : `use one of ${known.join(', ')}`;
}

/** An object that refuses unknown keys. Its message has one line of advice for each of them. */
export function keys<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => suggest(key, Object.keys(shape))).join('\n')
        : undefined,
  });
}
