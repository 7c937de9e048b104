import type { CaseResult, Run } from '../artifact/run.ts';

type Summary = Run['summary'];

const METRICS = [
  'endpoint_ms',
  'latency_ms',
  'latency_split.endpointing_ms',
  'latency_split.recogniser_ms',
  'latency_split.llm_ms',
  'latency_split.tools_ms',
  'latency_split.speech_ms',
  'latency_split.line_ms',
  'yield_ms',
  'talk_over_ms',
  'dead_air_ms',
  'early_cutoffs',
  'false_interruptions',
];

/** Sums up a run case by case. It keeps a count for each distinct value, so memory does not grow with the run. */
export class Tally {
  readonly #totals = {
    passed: 0,
    failed: 0,
    errored: 0,
    known_failure: 0,
    unobserved_checks: 0,
    simulated_ms: 0,
  };
  readonly #counts = new Map(METRICS.map((name) => [name, new Map<number, number>()]));

  add(result: CaseResult): void {
    this.#totals[result.status]++;
    this.#totals.simulated_ms += result.simulated_ms;
    this.#totals.unobserved_checks += result.checks.filter(({ status }) => status === 'unobserved').length;
    // A call that broke off would pass its last wait off as dead air.
    if (result.status === 'errored') return;
    for (const { timing } of result.turns) {
      const split = Object.entries(timing.latency_split ?? {}).map(
        ([part, value]) => [`latency_split.${part}`, value] as const,
      );
      for (const [name, value] of [...Object.entries(timing), ...split]) {
        const counts = this.#counts.get(name);
        if (counts && typeof value === 'number') counts.set(value, (counts.get(value) ?? 0) + 1);
      }
    }
  }

  summary(): Summary {
    const measured = [...this.#counts].filter(([, counts]) => counts.size > 0);
    return {
      ...this.#totals,
      metrics: Object.fromEntries(measured.map(([name, counts]) => [name, spread(counts)])),
    };
  }

  status(): Run['status'] {
    if (this.#totals.errored > 0) return 'errored';
    return this.#totals.failed > 0 ? 'failed' : 'passed';
  }
}

/** The median is the mean of the middle two where the count is even; p95 is by nearest rank. */
function spread(counts: ReadonlyMap<number, number>): Summary['metrics'][string] {
  const sorted = [...counts].sort((a, b) => a[0] - b[0]);
  const count = sorted.reduce((sum, [, times]) => sum + times, 0);
  const ranked = (rank: number) => {
    let seen = 0;
    return sorted.find(([, times]) => (seen += times) >= rank)![0];
  };
  const median = (ranked(Math.ceil(count / 2)) + ranked(Math.floor(count / 2) + 1)) / 2;
  return { median, p95: ranked(Math.ceil((count * 95) / 100)), count };
}
