import { createHash } from 'node:crypto';
import { holds } from '../../artifact/status.ts';
import type { Finding } from '../../artifact/comparison.ts';
import type { CaseResult } from '../../artifact/run.ts';
import { plural } from '../../text/amounts.ts';
import {
  caveatsOf,
  comparisonsByCase,
  describeFinding,
  goneCases,
  isRegression,
  type Report,
  verdictOf,
} from '../report.ts';
import { describeDuration } from '../wording/amounts.ts';
import { describeFailures, knownFailureReason } from '../wording/checks.ts';
import { describeAgents, describeStandIn, describeWarnings } from '../wording/remarks.ts';
import { describeUnobserved, metricRows } from '../wording/summary.ts';
import { LATENCY_PARTS } from '../wording/turn.ts';
import { visible } from '../wording/visible.ts';
import { callView } from './call-view.ts';
import type { CallView, Entry, RunView, Standing } from './page/data.ts';
import { pageScript } from './script.ts';
import { STYLES } from './styles.ts';

const WORST_FIRST: readonly Standing[] = ['errored', 'failed', 'regression', 'known_failure', 'passed'];
const MAX_NOTE_LENGTH = 240;
/** Fields whose line ends are the author's layout, and not part of what was said. */
const MANY_LINES = new Set(['logs', 'state', 'error']);

/** One page that needs nothing else. A case's details and sound are blocks of data, read when it is opened. */
export function* renderHtml(report: Report): Iterable<string> {
  const { run, comparison, clips } = report;
  const script = pageScript();
  const hash = createHash('sha256').update(script).digest('base64');
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>audiosim: ${verdictOf(report).headline}</title>
<style>${STYLES}</style>
</head>
<body>
<p id="fallback">audiosim: ${verdictOf(report).headline}. Loading… If this stays, JavaScript is blocked, as some CI servers do: download the file.</p>
`;
  const compared = comparisonsByCase(comparison);
  const baseline = new Map(report.baseline?.cases.map((each) => [each.id, each]));
  const entries: Entry[] = [];
  const lacking = { sound: 0, waves: 0 };
  for (const result of run.cases) {
    const key = entries.length;
    const against = { was: baseline.get(result.id), comparison: compared.get(result.id) };
    const view = callView(result, report, against);
    const sound = clips?.soundOf(result.id);
    if (view.timeline && !sound) lacking[view.timeline.waves ? 'sound' : 'waves']++;
    entries.push(entryOf(key, result, against.comparison?.findings ?? []));
    yield dataBlock(`call-${key}`, view);
    if (sound) yield dataBlock(`sound-${key}`, sound.toString('base64'));
  }
  for (const finding of goneCases(comparison)) {
    const [key, note] = [entries.length, describeFinding(finding)];
    entries.push({ key, id: finding.case, standing: 'regression', note, findings: 1, words: '' });
    yield dataBlock(`call-${key}`, { ...NO_CALL, findings: [{ regression: true, text: note }] });
  }
  entries.sort((a, b) => WORST_FIRST.indexOf(a.standing) - WORST_FIRST.indexOf(b.standing));
  yield dataBlock('run', { ...runView(report, lacking), entries });
  yield `<script type="module">${script}</script>\n</body>\n</html>\n`;
}

const NO_CALL: CallView = {
  facts: [],
  error: null,
  failures: [],
  known: null,
  warnings: [],
  findings: [],
  brief: null,
  judgements: [],
  unsaid: [],
  greeting: null,
  turns: [],
  checks: [],
  state: null,
  logs: '',
  again: null,
  timeline: null,
};

/** With no `<` in it, no text can end the element or start another. */
function dataBlock(id: string, value: CallView | RunView | string): string {
  const json = JSON.stringify(value, (key, field: unknown) => {
    if (typeof field !== 'string') return field;
    if (!MANY_LINES.has(key)) return visible(field);
    return field.replaceAll('\t', '  ').split(/\r?\n/).map(visible).join('\n');
  });
  return `<script type="application/json" id="${id}">${json.replaceAll('<', '\\u003c')}</script>\n`;
}

function entryOf(key: number, result: CaseResult, findings: readonly Finding[]): Entry {
  const { id, status, turns, scenario } = result;
  const regression = findings.find(isRegression);
  const standing = regression && holds({ status }) ? 'regression' : status;
  const finding = regression ?? findings[0];
  const note =
    standing === 'known_failure'
      ? knownFailureReason(result)
      : ((standing === 'regression' ? undefined : describeFailures(result)[0]) ??
        (finding && describeFinding(finding)));
  const words = [
    scenario.tags,
    ...turns.map(({ sent, heard, tool_calls }) => [sent, heard, tool_calls.map(({ name }) => name)]),
  ];
  return {
    key,
    id,
    standing,
    note: (note ?? '').slice(0, MAX_NOTE_LENGTH),
    findings: findings.length,
    words: [...new Set(words.flat(2).filter((each) => typeof each === 'string'))].join(' '),
  };
}

function runView(report: Report, lacking: { sound: number; waves: number }): Omit<RunView, 'entries'> {
  const { run, comparison } = report;
  const { summary, environment } = run;
  const regressions = comparison?.findings.filter(isRegression).length ?? 0;
  const audioNotes = [
    lacking.sound > 0 &&
      `The sound of ${plural(lacking.sound, 'call')} was left out to keep this file small; failures were kept first.`,
    lacking.waves > 0 &&
      `No audio was kept for ${plural(lacking.waves, 'call')}: run with --reporter html, or with --audio DIR.`,
  ];
  return {
    ...verdictOf(report),
    facts: [
      `${describeDuration(summary.simulated_ms)} of calls in ${describeDuration(environment.wall_ms)}`,
      describeAgents(run),
    ]
      .filter(Boolean)
      .join(' · '),
    caveats: [...caveatsOf(run), ...describeWarnings(run), describeUnobserved(summary)].filter(
      (caveat) => caveat !== undefined,
    ),
    replaced: (run.replaced ?? []).map((each) => `${each.what} → ${describeStandIn(each)}`),
    metrics: metricRows(summary),
    wait: Object.entries(LATENCY_PARTS)
      .map(([key, name]) => ({ name, ms: Math.round(summary.metrics[`latency_split.${key}`]?.median ?? 0) }))
      .filter(({ ms }) => ms > 0),
    againstBaseline: comparison
      ? `${plural(regressions, 'regression')} and ${plural(comparison.findings.length - regressions, 'other change')}`
      : null,
    audioNote: audioNotes.filter(Boolean).join(' ') || null,
    versions: Object.entries({ audiosim: environment.audiosim, ...environment.packages })
      .map((pair) => pair.join(' '))
      .join(', '),
  };
}
