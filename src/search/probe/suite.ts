import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../../scenario/case.ts';
import type { Mapping } from '../../scenario/merge.ts';
import { movedTo } from '../../scenario/write.ts';

const OWN_KEYS = ['label', 'draws_from', 'turns', 'expect', 'known_failure'];

/** The cases as one suite for `file`. What they all share, the winner's settings among it, stands on the suite. */
export function suiteOf(cases: readonly Case[], file: string, mended: readonly string[]): Mapping {
  const hasTwins = new Set(cases.map(({ label }) => label)).size < cases.length;
  const scenarios = cases.map(
    ({ id, label, seed, dir, written: { known_failure: known, ...written } }): Mapping => ({
      ...movedTo(file, written, dir),
      ...(seed !== 0 || 'seed' in written ? { seed } : {}),
      ...(known === undefined || mended.includes(id) ? {} : { known_failure: known }),
      label: hasTwins ? id : label,
      draws_from: written.draws_from ?? id,
    }),
  );
  const shared = Object.entries(scenarios[0]!).filter(
    ([key, value]) =>
      !OWN_KEYS.includes(key) && scenarios.every((each) => isDeepStrictEqual(each[key], value)),
  );
  const settings = Object.fromEntries(shared);
  const own = (scenario: Mapping) =>
    Object.fromEntries(Object.entries(scenario).filter(([key]) => !(key in settings)));
  return { ...settings, scenarios: scenarios.map(own) };
}
