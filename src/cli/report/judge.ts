import { type Baseline, type BaselineCase, baselineCaseOf } from '../../artifact/baseline.ts';
import type { Comparison } from '../../artifact/comparison.ts';
import { readBaseline } from '../../artifact/read.ts';
import type { CaseResult, Run } from '../../artifact/run.ts';
import { configError } from '../../errors/errors.ts';
import { compare, hasRegression } from '../../regression/compare.ts';
import { EXIT, statusOfCase, worst } from '../exit.ts';
import { toleranceMsOf } from '../regression/compare.ts';
import type { ReportFlags } from './flags.ts';

/** Holds a run's cases, one by one, to their checks and to the baseline if there is one. */
export class Judge {
  readonly baseline: Baseline | undefined;
  readonly #toleranceMs: number | undefined;
  readonly #unseen: Map<string, BaselineCase>;
  readonly #comparisons: Comparison[] = [];
  #status: number = EXIT.held;

  constructor({ baseline, tolerance }: ReportFlags) {
    if (tolerance !== undefined && baseline === undefined)
      throw configError('--tolerance is for a comparison: add --baseline FILE, or leave it out');
    this.#toleranceMs = toleranceMsOf(tolerance);
    this.baseline = baseline === undefined ? undefined : readBaseline(baseline);
    this.#unseen = new Map(this.baseline?.cases.map((each) => [each.id, each]));
  }

  /** Returns whether the case is a regression. */
  take(result: CaseResult): boolean {
    this.#status = worst(this.#status, statusOfCase(result));
    if (!this.baseline) return false;
    const was = this.#unseen.get(result.id);
    this.#unseen.delete(result.id);
    return this.#compare(was ? [was] : [], [baselineCaseOf(result)]);
  }

  /** A case that a partial run lacks is no finding. */
  finish({ partial }: Pick<Run, 'partial'>): { status: number; comparison: Comparison | undefined } {
    if (partial?.includes('interrupted')) this.#status = EXIT.interrupted;
    if (!this.baseline) return { status: this.#status, comparison: undefined };
    if (!partial) this.#compare([...this.#unseen.values()], []);
    const comparison = {
      findings: this.#comparisons.flatMap(({ findings }) => findings),
      drift: this.#comparisons.flatMap(({ drift }) => drift),
    };
    return { status: worst(this.#status, hasRegression(comparison) ? EXIT.failed : EXIT.held), comparison };
  }

  #compare(before: BaselineCase[], after: BaselineCase[]): boolean {
    const { kind } = this.baseline!;
    const comparison = compare(
      { kind, cases: before },
      { kind, cases: after },
      { toleranceMs: this.#toleranceMs },
    );
    this.#comparisons.push(comparison);
    return hasRegression(comparison);
  }
}
