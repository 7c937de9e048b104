import type { CaseResult } from './run.ts';

/** Whether a case lets the run pass. */
export function holds({ status }: Pick<CaseResult, 'status'>): boolean {
  return status === 'passed' || status === 'known_failure';
}
