import { baselineOf } from '../../src/artifact/baseline.ts';
import type { Run } from '../../src/artifact/run.ts';
import { compare } from '../../src/regression/compare.ts';
import type { Report } from '../../src/report/report.ts';
import { REPORTERS } from '../../src/report/table.ts';
import { PLAIN } from '../../src/report/text.ts';
import { runSuite } from '../../src/suite/run.ts';
import { casesOf } from '../support/play.ts';

/** Markup, an end to each kind of quoting, commands to a CI runner, and a terminal's escape. */
export const HOSTILE =
  '</script><img src=x onerror=alert(1)> ]]> ]]> <!-- ``` **bold** [a](b) @team 100%0A ##[error]\n::error::forged \x1b[2J';

const tickets = {
  say: 'I need fifteen tickets',
  expect: { tools: [{ name: 'reserve', args: { count: 15 } }] },
};
const fifty = { ...tickets, mishear: [{ replace: 'fifteen', with: 'fifty' }] };

const SUITE = {
  name: 'box',
  llm: {
    rules: [
      { when: '{count:number} tickets', call: { name: 'reserve', args: { count: '{count}' } }, say: 'Done.' },
    ],
  },
  tools: { reserve: { takes: '300ms', returns: 'A7' } },
  scenarios: [
    { label: 'passes', turns: [tickets] },
    { label: 'known', known_failure: { reason: 'never confirmed', checks: ['tools'] }, turns: [fifty] },
    { label: 'fails', turns: [fifty] },
    { label: 'slower', turns: [tickets] },
  ],
};

export function sampleRun(audioDir?: string): Promise<Run> {
  return runSuite(casesOf(SUITE), { audioDir });
}

/** Against it, `slower` has lost 200 ms and `deleted` is gone. */
export function withBaseline(run: Run): Pick<Report, 'baseline' | 'comparison'> {
  const baseline = baselineOf([...run.cases, { ...run.cases[0]!, id: 'box/deleted' }]);
  baseline.cases.find(({ id }) => id === 'box/slower')!.turns[0]!.latency_ms! -= 200;
  return { baseline, comparison: compare(baseline, baselineOf(run.cases)) };
}

/** One failed case, with `HOSTILE` wherever a user's text can stand. */
export function hostileRun(run: Run): Run {
  const json = JSON.stringify(run.cases[2]).replace(/fifty|fails|A7/g, () =>
    JSON.stringify(HOSTILE).slice(1, -1),
  );
  const result = JSON.parse(json) as Run['cases'][number];
  const logs = { [result.id]: [{ turn: 1, text: HOSTILE }] };
  return {
    ...run,
    agents: [HOSTILE],
    replaced: [{ what: HOSTILE, by: HOSTILE, why: HOSTILE }],
    warnings: [HOSTILE],
    environment: { ...run.environment, logs },
    cases: [result],
  };
}

export async function rendered(reporter: string, run: Run, more: Partial<Report> = {}): Promise<string> {
  const render = await REPORTERS.get(reporter)!.load();
  const report = {
    run,
    screen: PLAIN,
    verbose: true,
    again: () => 'audiosim run',
    fileOf: () => undefined,
    ...more,
  };
  return [...render(report)].join('');
}
