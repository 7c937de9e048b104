import type { CaseResult, LogLine } from '../artifact/run.ts';
import { caveatsOf, type Report } from './report.ts';
import { renderCase } from './terminal/case.ts';
import { renderComparison } from './terminal/comparison.ts';
import { paint, type Screen, styled } from './terminal/layout.ts';
import { renderSummary } from './terminal/summary.ts';

/** For text that goes into a file. */
export const PLAIN: Screen = { color: false, width: 100 };

/** The terminal's report of a run that has ended. */
export function* renderText(report: Report): Iterable<string> {
  for (const result of report.run.cases) yield caseText(result, logsOf(report, result), report);
  yield endingText(report);
}

export function logsOf({ run }: Report, { id }: CaseResult): readonly LogLine[] {
  return Object.hasOwn(run.environment.logs, id) ? run.environment.logs[id]! : [];
}

export function caseText(
  result: CaseResult,
  logs: readonly LogLine[],
  report: Pick<Report, 'screen' | 'verbose' | 'namesAgents'> & { again(result: CaseResult): string | null },
): string {
  const { screen, verbose, namesAgents } = report;
  return inert(renderCase(result, { ...screen, logs, verbose, namesAgents, again: report.again(result) }));
}

/** A case turn by turn, for another reporter to quote. */
export function plainCaseText(result: CaseResult, report: Report): string {
  return caseText(result, logsOf(report, result), { ...report, screen: PLAIN, verbose: true }).trimEnd();
}

/** What follows the last case. */
export function endingText({ run, comparison, screen, verbose }: Report): string {
  return inert(
    [
      verbose ? '' : '\n',
      renderSummary(run, screen),
      ...caveatsOf(run).map((caveat) => `${paint([styled(caveat, 'yellow')], screen)}\n`),
      comparison ? `\n${renderComparison(comparison, screen)}` : '',
    ].join(''),
  );
}

/** A CI runner obeys a line that starts with `::`, or holds `##[` or `##vso[`, and wrapping can put any word first. */
function inert(text: string): string {
  return text.replace(/^(\s*):(?=:)/gm, '$1\\x3a').replace(/(##(?:vso)?)\[/g, '$1\\x5b');
}
