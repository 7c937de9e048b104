import { resolve } from 'node:path';
import { readRun } from '../../artifact/read.ts';
import type { CaseResult } from '../../artifact/run.ts';
import { configError } from '../../errors/errors.ts';
import { matchingFilter } from '../../scenario/filter.ts';

export function storedCases(runFile: string, filter: string | undefined): CaseResult[] {
  const { cases } = readRun(runFile);
  const chosen = matchingFilter(cases, ({ id }) => id, filter);
  if (chosen.length > 0) return chosen;
  if (cases.length === 0) throw configError(`${runFile}  holds no case: make the run again`);
  throw configError(`${runFile}  has no case that matches --filter ${filter}. It has:${someIds(cases)}`);
}

export function someIds(cases: readonly CaseResult[]): string {
  return [...cases.slice(0, 5).map(({ id }) => `\n  ${id}`), cases.length > 5 ? '\n  …' : ''].join('');
}

export function refuseToReplace(runFile: string, output: string): void {
  if (resolve(runFile) === resolve(output))
    throw configError(`${output}  is the run itself: give --output another name`);
}
