import { asScript } from '../../artifact/as-script.ts';
import type { CaseResult } from '../../artifact/run.ts';
import { type Case, scenarioOf, withTransportOverrides } from '../../scenario/case.ts';
import type { Mapping } from '../../scenario/merge.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { type Claim, claimsOf } from './claims.ts';

/** A case that passes, and what its call showed. Each variation is judged against it. */
export interface Base {
  readonly testCase: Case;
  /** As written, with this transport's overrides folded in. */
  readonly written: Mapping;
  readonly scenario: Scenario;
  readonly turns: CaseResult['turns'];
  readonly claims: readonly Claim[];
  /** The turns that were seen to be committed as one. */
  readonly wholeTurns: ReadonlySet<number | null>;
}

export function baseOf(testCase: Case, result: CaseResult): Base {
  const { transports: _, ...ran } = withTransportOverrides(testCase.written, testCase.transport);
  // Variations change one line at a time, so each has to be in the script.
  const written = asScript(ran, result);
  const scenario = scenarioOf({ ...testCase, written });
  const whole = result.checks.filter(
    ({ name, status, turn }) =>
      name === 'turns' && status === 'passed' && result.turns[(turn ?? 0) - 1]?.commits.length === 1,
  );
  return {
    testCase,
    written,
    scenario,
    turns: result.turns,
    claims: claimsOf(scenario, result),
    wholeTurns: new Set(whole.map(({ turn }) => turn)),
  };
}
