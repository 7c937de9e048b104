import type { CaseResult } from '../artifact/run.ts';
import { real } from '../clock/real.ts';
import type { Case } from '../scenario/case.ts';
import { Pool } from '../suite/pool.ts';
import { Remarks } from '../suite/remarks.ts';
import { runCases } from '../suite/run-cases.ts';
import type { TurnSettings } from '../trace/turn-settings.ts';

export type StopReason = 'max_cases' | 'max_time' | 'interrupted';

export interface CallsOptions {
  readonly workers?: number;
  readonly signal?: AbortSignal;
  readonly maxCalls?: number;
  readonly maxTimeMs?: number;
  readonly onCall?: (made: number) => void;
}

/** Unwinds a search from wherever it was waiting for a call. */
class Stop extends Error {
  readonly reason: StopReason;

  constructor(reason: StopReason) {
    super(reason);
    this.reason = reason;
  }
}

/** Makes a search's many small batches of calls on one pool of processes, within a budget. */
export class Calls {
  /** How the agent was set to take turns in a call, where its framework shows that. */
  readonly turnSettings = new WeakMap<CaseResult, TurnSettings>();
  readonly remarks = new Remarks();
  readonly #options: CallsOptions;
  readonly #pool = new Pool();
  readonly #startMs = real.nowMs();
  #made = 0;

  constructor(options: CallsOptions = {}) {
    this.#options = options;
  }

  get made(): number {
    return this.#made;
  }

  get left(): number {
    return (this.#options.maxCalls ?? Infinity) - this.#made;
  }

  /** Runs a search, then ends the pool. Resolves to what cut the search short, if anything did. */
  async during(search: () => Promise<void>): Promise<StopReason | null> {
    try {
      await search();
      return null;
    } catch (error) {
      if (error instanceof Stop) return error.reason;
      throw error;
    } finally {
      await this.#pool.close();
    }
  }

  /** The results, in the order of the cases. */
  async *each(cases: readonly Case[]): AsyncGenerator<CaseResult> {
    const { workers, signal, maxTimeMs = Infinity, onCall } = this.#options;
    if (cases.length > this.left) throw new Stop('max_cases');
    const isLate = () => real.nowMs() - this.#startMs >= maxTimeMs;
    if (isLate()) throw new Stop('max_time');
    let waiting = cases.length;
    for await (const { result, turnSettings } of runCases(cases, { workers, signal, pool: this.#pool })) {
      if (turnSettings) this.turnSettings.set(result, turnSettings);
      this.remarks.add(result);
      this.#made++;
      waiting--;
      onCall?.(this.#made);
      yield result;
      if (waiting > 0 && isLate()) throw new Stop('max_time');
    }
    if (waiting > 0) throw new Stop('interrupted');
  }

  async all(cases: readonly Case[]): Promise<CaseResult[]> {
    const results: CaseResult[] = [];
    for await (const result of this.each(cases)) results.push(result);
    return results;
  }
}
