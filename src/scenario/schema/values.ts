import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { readDuration } from '../duration.ts';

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
