import type { CheckResult } from '../../artifact/turn.ts';
import type { Expected } from '../facts.ts';

type Known = NonNullable<Expected['known_failure']>;

/** These report a fault that a stated check may report too. */
const UNASKED = ['answer', 'speech', 'tool_errors', 'errors', 'ended_by'];

/** The failed check to add when the case did not fail in exactly the way that it is known to. */
export function knownFailureMissed(known: Known, checks: readonly CheckResult[]): CheckResult | undefined {
  const failed = checks.filter(({ status }) => status === 'failed');
  const foreseen = failed.filter(
    ({ name, turn }) =>
      known.checks.includes(name) && (turn === null || (known.turn?.includes(turn) ?? true)),
  );
  const isSameFault = (check: CheckResult) =>
    UNASKED.includes(check.name) &&
    foreseen.some((other) => other.cause === check.cause && isNear(other, check));
  const placed = ({ name, turn }: CheckResult) =>
    known.turn && turn !== null ? `${name} in turn ${turn}` : name;
  const others = [
    ...new Set(failed.filter((check) => !foreseen.includes(check) && !isSameFault(check)).map(placed)),
  ];
  const mended = [
    ...known.checks.filter((name) => !foreseen.some((check) => check.name === name)),
    ...(known.turn ?? [])
      .filter((turn) => foreseen.length > 0 && !foreseen.some((check) => check.turn === turn))
      .map((turn) => `turn ${turn}`),
  ];
  if (others.length === 0 && mended.length === 0) return undefined;
  const actual = [
    mended.length > 0 && `no failure of ${mended.join(' or ')}`,
    others.length > 0 && `a failure of ${others.join(' and ')}`,
  ];
  return {
    name: 'known_failure',
    turn: null,
    status: 'failed',
    expected: `exactly ${known.checks.join(' and ')} to fail${known.turn ? `, in turn ${known.turn.join(' and ')}` : ''}`,
    actual: actual.filter(Boolean).join(', and '),
    why:
      failed.length === 0
        ? 'the case passes now: remove known_failure'
        : 'the case fails in another way than the known one',
    cause: 'scenario',
  };
}

/** A line's `start` fails for what happened in the turn before. */
function isNear(named: CheckResult, other: CheckResult): boolean {
  return (
    named.turn === null || other.turn === null || other.turn === named.turn - Number(named.name === 'start')
  );
}

/** With no turn named, one known failure would cover a second that nobody knows of. */
export function knownFailureDoubts(known: Known | undefined, checks: readonly CheckResult[]): string[] {
  return (known && !known.turn ? known.checks : []).flatMap((name) => {
    const turns = checks.flatMap((check) =>
      check.name === name && check.status === 'failed' ? (check.turn ?? []) : [],
    );
    return turns.length > 1
      ? [
          `known_failure covers ${name} in turns ${turns.join(' and ')}: name those that are known, as in turn: ${turns[0]}`,
        ]
      : [];
  });
}
