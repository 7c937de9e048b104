import type { Run } from '../../artifact/run.ts';
import { plural } from '../../text/amounts.ts';
import { LATENCY_PARTS } from './turn.ts';

type Summary = Run['summary'];

/** The counts that are not zero: first what fails the run, then what does not. */
export function describeCounts(summary: Summary): { status: Run['cases'][number]['status']; text: string }[] {
  const counts = [
    { status: 'errored', text: `${summary.errored} errored` },
    { status: 'failed', text: `${summary.failed} failed` },
    { status: 'passed', text: `${summary.passed} passed` },
    { status: 'known_failure', text: plural(summary.known_failure, 'known failure') },
  ] as const;
  return counts.filter(({ status }) => summary[status] > 0);
}

export function describeUnobserved({ unobserved_checks: count }: Summary): string | undefined {
  if (count === 0) return undefined;
  return `${plural(count, 'check')} unobserved: the agent does not show its transcripts or turns, or no judge gave a verdict`;
}

export interface MetricRow {
  readonly label: string;
  /** Whether it is a part of the row above. */
  readonly part: boolean;
  readonly median: string;
  readonly p95: string;
  readonly turns: number;
}

const LABELS = {
  endpoint_ms: 'endpoint',
  latency_ms: 'latency',
  ...Object.fromEntries(Object.entries(LATENCY_PARTS).map(([key, name]) => [`latency_split.${key}`, name])),
  yield_ms: 'time to yield',
  talk_over_ms: 'talk-over',
  dead_air_ms: 'dead air',
  early_cutoffs: 'early cut-offs',
  false_interruptions: 'false interruptions',
};

/** The run's metrics, less those that are zero at both the median and p95. */
export function metricRows({ metrics }: Summary): MetricRow[] {
  return Object.entries(LABELS).flatMap(([key, label]) => {
    const spread = metrics[key];
    if (!spread || (spread.median === 0 && spread.p95 === 0)) return [];
    const show = (value: number) => (key.endsWith('_ms') ? `${Math.round(value)} ms` : String(value));
    return [
      {
        label,
        part: key.includes('.'),
        median: show(spread.median),
        p95: show(spread.p95),
        turns: spread.count,
      },
    ];
  });
}
