import type { Finding } from '../artifact/comparison.ts';
import type { CaseResult } from '../artifact/run.ts';
import { holds } from '../artifact/status.ts';
import { comparisonsByCase, goneCases, INTERRUPTED, isRegression, type Report } from './report.ts';
import { tellingChecks } from './wording/checks.ts';

/** The run as `agent-learning.run.v1`. That format's metrics are all better when higher, so no time is among them. */
export function* renderAgentLearning({ run, comparison }: Report): Iterable<string> {
  const compared = comparisonsByCase(comparison);
  const suites = new Set<string>();
  const cases: { index: number; name: string; passed: boolean; score: number; findings: object[] }[] = [];
  const add = (name: string, passed: boolean, findings: object[]) =>
    cases.push({ index: cases.length, name, passed, score: Number(passed), findings });

  for (const result of run.cases) {
    suites.add(result.id.split('/')[0]!);
    const regressions = compared.get(result.id)?.findings.filter(isRegression) ?? [];
    add(result.id, holds(result) && regressions.length === 0, [
      ...findingsOf(result),
      ...regressions.map(fromBaseline),
    ]);
  }
  for (const gone of goneCases(comparison)) add(gone.case, false, [fromBaseline(gone)]);
  if (run.partial?.includes('interrupted'))
    add('the whole run', false, [finding('run_interrupted', 'run', 'every case', INTERRUPTED)]);

  const passed = cases.filter((each) => each.passed).length;
  const exported = {
    kind: 'agent-learning.run.v1',
    name: suites.size === 1 ? [...suites][0] : 'audiosim',
    status: passed === cases.length && !run.partial?.includes('interrupted') ? 'passed' : 'failed',
    summary: { case_count: cases.length, evaluation_score: cases.length > 0 ? passed / cases.length : 1 },
    evaluation: { cases },
  };
  yield `${JSON.stringify(exported, null, 2)}\n`;
}

function findingsOf(result: CaseResult): object[] {
  const { id, turns, error } = result;
  return [
    ...turns.flatMap(({ edits }, index) =>
      edits.map(({ sent, heard }) => finding('transcript_mismatch', keyOf(id, index + 1), sent, heard)),
    ),
    ...tellingChecks(result)
      .filter(({ status }) => status === 'failed')
      .map(({ name, turn, expected, actual }) =>
        finding('check_failed', `${keyOf(id, turn)}/${name}`, expected, actual),
      ),
    ...(error ? [finding(`${error.class}_error`, id, 'a whole call', error.message)] : []),
  ];
}

function fromBaseline({ type, case: id, turn, baseline, current }: Finding): object {
  return finding(`baseline_${type}`, keyOf(id, turn), baseline, current);
}

function keyOf(id: string, turn: number | null): string {
  return turn === null ? id : `${id}/turn ${turn}`;
}

/** Without `case_index: null`, the kit takes a finding whose case has moved for a new one. */
function finding(type: string, key: string, expected: unknown, actual: unknown): object {
  return { type, key, expected, actual, severity: 'high', case_index: null };
}
