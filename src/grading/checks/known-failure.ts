import type { CheckResult } from '../../artifact/turn.ts';

/** The failed check to add when the case did not fail in exactly the way that it is known to. */
export function knownFailureMissed(
  named: readonly string[],
  checks: readonly CheckResult[],
): CheckResult | undefined {
  const failed = [...new Set(checks.filter(({ status }) => status === 'failed').map(({ name }) => name))];
  const others = failed.filter((name) => !named.includes(name));
  const mended = named.filter((name) => !failed.includes(name));
  if (others.length === 0 && mended.length === 0) return undefined;
  const actual = [
    mended.length > 0 && `no failure of ${mended.join(' or ')}`,
    others.length > 0 && `a failure of ${others.join(' and ')}`,
  ];
  return {
    name: 'known_failure',
    turn: null,
    status: 'failed',
    expected: `exactly ${named.join(' and ')} to fail`,
    actual: actual.filter(Boolean).join(', and '),
    why:
      failed.length === 0
        ? 'the case passes now: remove known_failure'
        : 'the case fails in another way than the known one',
    cause: 'scenario',
  };
}
