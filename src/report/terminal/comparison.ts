import type { Comparison, Drift, Finding } from '../../artifact/comparison.ts';
import { plural } from '../../text/amounts.ts';
import { comparisonsByCase } from '../report.ts';
import { hang, paint, type Screen, styled } from './layout.ts';

/** Findings under their cases, regressions marked, then any drift and the counts. Ends in a newline. */
export function renderComparison({ findings, drift }: Comparison, screen: Screen): string {
  const blocks = [...comparisonsByCase({ findings, drift })].flatMap(([id, own]) => [
    paint([styled(id, 'bold')], screen),
    ...own.findings.flatMap((finding) => findingLines(finding, screen)),
    ...own.drift.map((turn) => paint([styled(driftLine(turn), 'dim')], screen)),
    '',
  ]);
  const regressions = findings.filter(({ regression }) => regression).length;
  const others = findings.length - regressions;
  const counts = [plural(regressions, 'regression'), ...(others > 0 ? [plural(others, 'other change')] : [])];
  const verdict =
    findings.length === 0 ? 'No finding against the baseline' : `${counts.join(', ')} against the baseline`;
  return `${[...blocks, paint([styled(verdict, 'bold', regressions > 0 ? 'red' : 'green')], screen)].join('\n')}\n`;
}

function findingLines({ type, turn, regression, message }: Finding, screen: Screen): string[] {
  const label = `${turn === null ? '' : `turn ${turn}, `}${type.replace('_', ' ')}: `;
  return hang(
    [regression ? styled('  ✗ ', 'red') : styled('  · ', 'green')],
    [styled(label, 'bold'), styled(message)],
    screen,
  );
}

function driftLine({ turn, endpoint_ms, latency_ms }: Drift): string {
  const signed = (ms: number | null) => (ms === null ? 'not measured' : `${ms < 0 ? '' : '+'}${ms} ms`);
  return `    turn ${turn} drift: endpoint ${signed(endpoint_ms)}, latency ${signed(latency_ms)}`;
}
