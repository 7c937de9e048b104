import type { CaseResult } from '../artifact/run.ts';
import { holds } from '../artifact/status.ts';
import { portablePath } from '../files/paths.ts';
import { ScenarioLines } from './lines.ts';
import {
  comparisonsByCase,
  describeFinding,
  goneCases,
  INTERRUPTED,
  isRegression,
  type Report,
} from './report.ts';
import { describeFailures } from './wording/checks.ts';
import { describeAgents } from './wording/remarks.ts';
import { visible } from './wording/visible.ts';

/** One workflow command for each case that failed or differs from the baseline. */
export function* renderAnnotations(report: Report): Iterable<string> {
  const compared = comparisonsByCase(report.comparison);
  const lines = new ScenarioLines();
  const placeOf = (result: CaseResult) => {
    const file = report.fileOf(result);
    if (file === undefined) return {};
    // GitHub matches a path from the root of the repository, wherever the step runs.
    return {
      file: portablePath(process.env.GITHUB_WORKSPACE || process.cwd(), file),
      line: lines.of(result, file),
    };
  };

  for (const result of report.run.cases) {
    const findings = compared.get(result.id)?.findings ?? [];
    const broken = !holds(result);
    if (!broken && findings.length === 0) continue;
    const fails = broken || findings.some(isRegression);
    yield command(fails ? 'error' : 'notice', { ...placeOf(result), title: result.id }, [
      ...(broken ? describeFailures(result) : []),
      ...findings.map((finding) => `against the baseline, ${describeFinding(finding)}`),
      ...(report.namesAgents && result.agent ? [`agent: ${result.agent}`] : []),
      ...(fails ? [`again: ${report.again(result)}`] : []),
    ]);
  }
  for (const finding of goneCases(report.comparison))
    yield command('error', { title: finding.case }, [`${finding.case} ${finding.message}`]);
  if (report.run.partial?.includes('interrupted'))
    yield command('error', { title: 'audiosim' }, [INTERRUPTED]);
  for (const warning of report.run.warnings ?? []) yield command('warning', { title: 'audiosim' }, [warning]);
  const agents = describeAgents(report.run);
  if (agents !== undefined) yield command('notice', { title: 'audiosim' }, [agents]);
}

function command(
  level: 'error' | 'warning' | 'notice',
  properties: Record<string, string | number | undefined>,
  lines: readonly string[],
): string {
  const fields = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${visible(String(value)).replace(/[%:,]/g, encodeURIComponent)}`],
  );
  return `::${level} ${fields.join(',')}::${lines.map((line) => visible(line).replaceAll('%', '%25')).join('%0A')}\n`;
}
