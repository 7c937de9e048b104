import { holds } from '../artifact/status.ts';
import type { CaseOutcome } from '../call/run-case.ts';
import { configError } from '../errors/errors.ts';
import { fileNameFor } from '../files/names.ts';
import { type Case, scenarioOf } from '../scenario/case.ts';
import { percent } from '../text/amounts.ts';
import { type RunOptions, runCases } from './run-cases.ts';

const MAX_REPEAT = 1000;
const MAX_CALLS = 1_000_000;

export interface RepeatOptions extends RunOptions {
  /** How many times each call is made. Default 1. */
  readonly repeat?: number;
}

/** Makes each call `repeat` times, on successive seeds, and yields one outcome a case with its pass rate. */
export async function* runRepeated(
  cases: readonly Case[],
  { repeat = 1, ...options }: RepeatOptions,
): AsyncGenerator<CaseOutcome> {
  if (!Number.isInteger(repeat) || repeat < 1 || repeat > MAX_REPEAT) {
    throw configError(`repeat must be a whole number from 1 to ${MAX_REPEAT} (got ${repeat})`);
  }
  if (repeat === 1) return yield* runCases(cases, options);
  if (cases.length * repeat > MAX_CALLS)
    throw configError(
      `${cases.length} cases, ${repeat} times each, are over the limit of ${MAX_CALLS} calls: repeat fewer`,
    );
  const attempts = cases.flatMap((testCase) =>
    Array.from({ length: repeat }, (_, index) => ({ ...testCase, seed: testCase.seed + index })),
  );
  const audioName = ({ id, seed }: Case) => `${fileNameFor(id)}.seed-${seed}`;
  let done = 0;
  let outcomes: CaseOutcome[] = [];
  for await (const outcome of runCases(attempts, { ...options, audioName })) {
    if (outcomes.push(outcome) < repeat) continue;
    yield judged(outcomes, scenarioOf(cases[done++]!).min_pass_rate ?? 1);
    outcomes = [];
  }
}

function judged(outcomes: readonly CaseOutcome[], minPassRate: number): CaseOutcome {
  const passes = outcomes.filter(({ result }) => holds(result));
  const passRate = passes.length / outcomes.length;
  // The rate allows for checks that fail by chance, and never for a call that broke off.
  const broken =
    outcomes.find(({ result }) => result.error?.class === 'config') ??
    outcomes.find(({ result }) => result.error);
  const isEnough = passRate >= minPassRate && passes.length > 0 && !broken;
  const shown = broken ?? (isEnough ? passes[0]! : outcomes.find(({ result }) => !holds(result))!);
  const check = {
    name: 'pass_rate',
    turn: null,
    status: isEnough ? ('passed' as const) : ('failed' as const),
    expected: `at least ${percent(minPassRate)} of calls pass${broken ? ', and none breaks off' : ''}`,
    actual: `${passes.length} of ${outcomes.length} (${percent(passRate)})`,
  };
  const attempts = outcomes.map(({ result: { seed, status, checks } }) => ({
    seed,
    status,
    failed_checks: [...new Set(checks.filter((each) => each.status === 'failed').map(({ name }) => name))],
  }));
  const repeats = { pass_rate: passRate, min_pass_rate: minPassRate, attempts };
  const warnings = [...new Set(outcomes.flatMap(({ result }) => result.warnings ?? []))];
  const checks = [...shown.result.checks, check];
  return { ...shown, result: { ...shown.result, checks, ...(warnings.length > 0 && { warnings }), repeats } };
}
