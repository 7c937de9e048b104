import type { CaseResult, Replacement, Run } from '../artifact/run.ts';

const MAX_WARNINGS = 20;

export type RunRemarks = Pick<Run, 'agents' | 'replaced' | 'warnings'>;

/** Gathers, case by case, what a summary says beside its counts. */
export class Remarks {
  readonly #agents = new Set<string>();
  readonly #replaced = new Map<string, Replacement>();
  readonly #warnings = new Set<string>();

  add({ agent, replaced = [], warnings = [] }: CaseResult): void {
    if (agent !== undefined) this.#agents.add(agent);
    for (const each of replaced) this.#replaced.set(JSON.stringify([each.what, each.by]), each);
    for (const warning of warnings) this.#warnings.add(warning);
  }

  /** A field with nothing in it is left out. */
  all(): RunRemarks {
    const warnings = [...this.#warnings];
    if (warnings.length > MAX_WARNINGS)
      warnings.splice(
        MAX_WARNINGS,
        Infinity,
        `… and ${warnings.length - MAX_WARNINGS} more, each with its case`,
      );
    return {
      ...(this.#agents.size > 0 && { agents: [...this.#agents] }),
      ...(this.#replaced.size > 0 && { replaced: [...this.#replaced.values()] }),
      ...(warnings.length > 0 && { warnings }),
    };
  }
}
