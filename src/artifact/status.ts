import type { CaseResult, Run } from './run.ts';

/** Whether a case lets the run pass. */
export function holds({ status }: Pick<CaseResult, 'status'>): boolean {
  return status === 'passed' || status === 'known_failure';
}

/** A run that was interrupted has not passed, whatever the cases that ended did. */
export function statusOfRun({ status, partial }: Pick<Run, 'status' | 'partial'>): Run['status'] {
  return status === 'passed' && partial?.includes('interrupted') ? 'errored' : status;
}
