import type { CaseOutcome } from '../../src/call/run-case.ts';
import { type RunOptions, runCases } from '../../src/suite/run-cases.ts';
import type { Case } from '../../src/scenario/case.ts';

/** Makes the calls in one worker process, since importing the SDK costs more than most calls. */
export async function runAll(cases: readonly Case[], options?: RunOptions): Promise<CaseOutcome[]> {
  const outcomes: CaseOutcome[] = [];
  for await (const outcome of runCases(cases, options)) outcomes.push(outcome);
  return outcomes;
}

export function failedChecks({ result }: CaseOutcome): string[] {
  return result.checks.filter(({ status }) => status !== 'passed').map(({ name }) => name);
}

export function eventsOf({ result }: CaseOutcome, name: string) {
  return result.session_events.filter(({ event }) => event === name);
}
