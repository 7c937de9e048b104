import type { Case } from '../scenario/case.ts';
import { asAudiosimError } from './ending.ts';
import { type PlanOptions, planOf } from './plan.ts';
import { type CaseOutcome, emptyResult, storedError } from './result.ts';
import { Scrubber } from '../artifact/scrub.ts';

/** The outcome of a case whose call never began, or whose process died. */
export function erroredCase(testCase: Case, error: unknown, options: PlanOptions = {}): CaseOutcome {
  const result = {
    ...emptyResult(testCase, planOf(testCase, options)),
    error: storedError(asAudiosimError(error)),
  };
  return { result: new Scrubber(testCase.root).data(result), logs: [], packages: {} };
}
