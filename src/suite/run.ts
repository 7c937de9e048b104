import { type CaseResult, type LogLine, RUN_KIND, type Run } from '../artifact/run.ts';
import { statusOfRun } from '../artifact/status.ts';
import type { CaseOutcome } from '../call/run-case.ts';
import { real } from '../clock/real.ts';
import { VERSION } from '../files/package.ts';
import { Tally } from '../grading/summary.ts';
import type { Case } from '../scenario/case.ts';
import { Remarks } from './remarks.ts';
import { type RepeatOptions, runRepeated } from './repeat.ts';

/** Runs the cases and hands each outcome over in order, keeping none. Resolves to the rest of the run. */
export function streamSuite(
  cases: readonly Case[],
  options: RepeatOptions & { onCase(outcome: CaseOutcome): void },
): Promise<Omit<Run, 'cases'>> {
  return summarise(runRepeated(cases, options), cases.length, (outcome) => options.onCase(outcome));
}

/** The run that these outcomes make, less its cases. With fewer than `expected`, it was interrupted. */
export async function summarise(
  outcomes: AsyncIterable<CaseOutcome> | Iterable<CaseOutcome>,
  expected: number,
  onCase?: (outcome: CaseOutcome) => void,
): Promise<Omit<Run, 'cases'>> {
  const startMs = real.nowMs();
  const tally = new Tally();
  const remarks = new Remarks();
  let ended = 0;
  const packages: Record<string, string> = {};
  const logs: Record<string, LogLine[]> = {};
  for await (const outcome of outcomes) {
    ended++;
    tally.add(outcome.result);
    remarks.add(outcome.result);
    Object.assign(packages, outcome.packages);
    if (outcome.logs.length > 0) logs[outcome.result.id] = outcome.logs;
    onCase?.(outcome);
  }
  const environment = { audiosim: VERSION, packages, wall_ms: Math.round(real.nowMs() - startMs), logs };
  const extent = ended < expected ? { partial: ['interrupted' as const] } : {};
  const status = statusOfRun({ status: tally.status(), ...extent });
  return { kind: RUN_KIND, status, summary: tally.summary(), ...remarks.all(), environment, ...extent };
}

/** The whole run, in memory. After an abort it holds the cases that had ended. */
export async function runSuite(
  cases: readonly Case[],
  options: RepeatOptions & { onCase?(outcome: CaseOutcome): void } = {},
): Promise<Run> {
  const results: CaseResult[] = [];
  const header = await streamSuite(cases, {
    ...options,
    onCase(outcome) {
      results.push(outcome.result);
      options.onCase?.(outcome);
    },
  });
  return { ...header, cases: results };
}
