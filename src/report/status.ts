import type { CaseResult } from '../artifact/run.ts';

export function isBroken({ status }: Pick<CaseResult, 'status'>): boolean {
  return status === 'failed' || status === 'errored';
}
