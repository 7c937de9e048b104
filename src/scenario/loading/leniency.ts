import type { z } from 'zod';
import { type Mapping, type Path, valueAt, withValueAt } from '../merge.ts';
import { scenario } from '../schema/scenario.ts';

const BOOLEANS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

/** Puts right the values that can mean only one thing: `LiveKit` for `livekit`, `"20"` for `20`, `yes` for `true`. */
export function withObviousRepairs(written: Mapping): Mapping {
  let repaired: unknown = written;
  for (const { path, issue } of leaves(scenario.safeParse(written).error?.issues ?? [], [])) {
    const value = valueAt(repaired, path);
    const meant =
      typeof value === 'string' ? meaningOf(value.normalize('NFKC').trim().toLowerCase(), issue) : undefined;
    if (meant !== undefined) repaired = withValueAt(repaired, path, meant);
  }
  return repaired as Mapping;
}

function leaves(
  issues: readonly z.core.$ZodIssue[],
  prefix: Path,
): { path: Path; issue: z.core.$ZodIssue }[] {
  return issues.flatMap((issue) => {
    const path = [...prefix, ...(issue.path as Path)];
    return issue.code === 'invalid_union' ? leaves(issue.errors.flat(), path) : [{ path, issue }];
  });
}

function meaningOf(text: string, issue: z.core.$ZodIssue): unknown {
  if (issue.code === 'invalid_value')
    return issue.values.find((value) => value === text || value === BOOLEANS.get(text));
  if (issue.code !== 'invalid_type') return undefined;
  if (issue.expected === 'boolean') return BOOLEANS.get(text);
  const number = text.replace('\u2212', '-');
  return issue.expected === 'number' && /^[+-]?\d+(\.\d+)?$/.test(number) ? Number(number) : undefined;
}
