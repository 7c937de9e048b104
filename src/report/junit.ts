import { createRequire } from 'node:module';
import type { Builder, TestSuite } from 'junit-report-builder';
import {
  comparisonsByCase,
  describeFinding,
  goneCases,
  INTERRUPTED,
  isRegression,
  type Report,
} from './report.ts';
import { plainCaseText } from './text.ts';
import { describeFailures } from './wording/checks.ts';
import { describeWarnings } from './wording/remarks.ts';
import { visible } from './wording/visible.ts';

/** Stands for `]]>` while the XML is built, since the builder splits only the first in a section. `visible` removes it. */
const CDATA_END = '\u2029';

export function* renderJunit(report: Report): Iterable<string> {
  const builder = (createRequire(import.meta.url)('junit-report-builder') as Builder)
    .newBuilder()
    .name('audiosim');
  const suites = new Map<string, TestSuite>();
  const add = (id: string) => {
    const [suite = '', ...rest] = visible(id).split('/');
    if (!suites.has(suite)) suites.set(suite, builder.testSuite().name(suite));
    return suites.get(suite)!.testCase().className(suite).name(rest.join('/'));
  };
  const compared = comparisonsByCase(report.comparison);

  for (const result of report.run.cases) {
    const test = add(result.id).time(result.simulated_ms / 1000);
    if (result.source !== null) test.file(visible(result.source));
    if (result.agent !== undefined) test.property('agent', visible(result.agent));
    const findings = compared.get(result.id)?.findings ?? [];
    const regressions = findings.filter(isRegression).map(describeFinding);
    const against = findings.map((finding) => `against the baseline, ${visible(describeFinding(finding))}`);
    const quiet = result.status === 'passed' && regressions.length === 0;
    const body = [
      ...(quiet ? describeWarnings(result).map(visible) : [plainCaseText(result, report)]),
      ...against,
    ]
      .join('\n')
      .replaceAll(']]>', CDATA_END);
    const [failure = 'failed'] = describeFailures(result);

    if (result.status === 'errored') test.error(visible(failure), result.error?.class, body);
    else if (result.status === 'failed') test.failure(visible(failure), 'check').stacktrace(body);
    else if (regressions[0]) test.failure(visible(regressions[0]), 'regression').stacktrace(body);
    else if (result.status === 'known_failure') test.skipped().standardOutput(body);
    else test.standardOutput(body);
  }
  for (const finding of goneCases(report.comparison))
    add(finding.case).time(0).failure(describeFinding(finding), 'regression');
  if (report.run.partial?.includes('interrupted'))
    add('audiosim/the whole run').time(0).error(INTERRUPTED, 'interrupted');

  yield `${builder.build().replaceAll(CDATA_END, ']]]]><![CDATA[>')}\n`;
}
