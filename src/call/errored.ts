import type { Case } from '../scenario/case.ts';
import { asAudiosimError } from './ending.ts';
import { type CaseOutcome, emptyResult, storedError } from './result.ts';
import { Scrubber } from '../artifact/scrub.ts';

/** The outcome of a case whose call never began, or whose process died. */
export function erroredCase(
  testCase: Case,
  error: unknown,
  options: { readonly clock?: 'wall' } = {},
): CaseOutcome {
  const result = { ...emptyResult(testCase, options), error: storedError(asAudiosimError(error)) };
  return { result: new Scrubber(testCase.root).data(result), logs: [], packages: {} };
}
