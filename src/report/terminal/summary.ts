import type { Run } from '../../artifact/run.ts';
import { describeDuration } from '../wording/amounts.ts';
import { describeAgents, describeWarnings } from '../wording/remarks.ts';
import { describeCounts, describeUnobserved, metricRows } from '../wording/summary.ts';
import { STATUS } from './case.ts';
import { between, hang, paint, type Screen, styled, unbroken } from './layout.ts';
import { replacedLines } from './replaced.ts';

/** The run's metrics and, last, its counts. Ends in a newline. */
export function renderSummary(run: Omit<Run, 'cases'>, screen: Screen): string {
  const { summary, environment } = run;
  const counts = describeCounts(summary).map(({ status, text }) =>
    unbroken(text, 'bold', STATUS[status].style),
  );
  const took = `${describeDuration(summary.simulated_ms)} of calls in ${describeDuration(environment.wall_ms)}`;
  const verdict =
    counts.length > 0
      ? [...between(styled(', '), counts), styled('  '), unbroken(took, 'dim')]
      : [styled('no cases')];
  const unobserved = describeUnobserved(summary);
  const lines = [
    ...table(summary, screen),
    ...(unobserved ? hang([], [styled(unobserved, 'yellow')], screen) : []),
    ...remarkLines(run, screen),
    ...hang([], verdict, screen),
  ];
  return `${lines.join('\n')}\n`;
}

/** What was replaced, the warnings, and who answered. They stand beside the verdict, where they will be read. */
export function remarkLines(run: Pick<Run, 'agents' | 'replaced' | 'warnings'>, screen: Screen): string[] {
  const agents = describeAgents(run);
  return [
    ...replacedLines(run, screen),
    ...describeWarnings(run).flatMap((warning) => hang([], [styled(warning, 'bold', 'yellow')], screen, 2)),
    ...(agents === undefined ? [] : hang([], [styled(agents, 'dim')], screen, 2)),
  ];
}

function table(summary: Run['summary'], screen: Screen): string[] {
  const metrics = metricRows(summary);
  if (metrics.length === 0) return [];
  const rows = [
    { cells: ['', 'median', 'p95', 'turns'], dim: true },
    ...metrics.map(({ label, part, median, p95, turns }) => ({
      cells: [part ? `  ${label}` : label, median, p95, String(turns)],
      dim: part,
    })),
  ];
  const widthOf = (column: number) => Math.max(...rows.map(({ cells }) => cells[column]!.length));
  const lines = rows.map(({ cells, dim }) => {
    const text = cells
      .map((cell, column) => (column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column))))
      .join('   ');
    return paint([dim ? styled(`  ${text}`, 'dim') : styled(`  ${text}`)], screen);
  });
  return [...lines, ''];
}
