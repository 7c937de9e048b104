import { resolve } from 'node:path';
import type { CaseResult } from '../../artifact/run.ts';
import { configError } from '../../errors/errors.ts';
import { type Filter, matchingFilter } from '../../scenario/filter.ts';

export interface StoredCaseFlags {
  readonly filter?: readonly string[];
  readonly project?: string;
  readonly json?: boolean;
}

export function chosenCases(
  cases: CaseResult[],
  runFile: string,
  filters: readonly string[] = [],
): CaseResult[] {
  if (cases.length === 0) throw configError(`${runFile}  holds no case: make the run again`);
  const matching = (filter: Filter) => matchingFilter(cases, ({ id }) => id, filter);
  const idle = filters.find((filter) => matching(filter).length === 0);
  if (idle === undefined) return matching(filters);
  throw configError(`${runFile}  has no case that matches --filter ${idle}. It has:${someIds(cases)}`);
}

export function someIds(cases: readonly CaseResult[]): string {
  return [...cases.slice(0, 5).map(({ id }) => `\n  ${id}`), cases.length > 5 ? '\n  …' : ''].join('');
}

export function missingFile(runFile: string, id: string, path: string): Error {
  return configError(
    `${runFile}  ${id} needs ${path}, which is missing: restore it, or name the project's folder with --project`,
  );
}

export function refuseToReplace(runFile: string, output: string): void {
  if (resolve(runFile) === resolve(output))
    throw configError(`${output}  is the run itself: give --output another name`);
}
