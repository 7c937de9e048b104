import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CaseResult } from '../artifact/run.ts';
import { sha256Of } from '../call/inputs.ts';
import { checkedCasesFrom } from '../call/load.ts';
import type { Case } from '../scenario/case.ts';
import type { Whereabouts } from './project.ts';

export interface InputChange {
  readonly path: string;
  readonly change: 'missing' | 'changed';
}

/** The recordings and agent files that are no longer what the stored case read. */
export function changedInputs({ inputs }: CaseResult, { root }: Whereabouts): InputChange[] {
  return inputs.flatMap(({ path, sha256 }): InputChange[] => {
    if (!existsSync(join(root, path))) return [{ path, change: 'missing' }];
    return sha256Of(join(root, path)) === sha256 ? [] : [{ path, change: 'changed' }];
  });
}

/** The stored case, ready to run again with the same id and so the same random draws. */
export function caseToReplay(result: CaseResult, where: Whereabouts, runFile: string): Case {
  const { id, label, seed, transport, scenario } = result;
  const [rebuilt] = checkedCasesFrom(scenario, {
    transport,
    seed,
    dir: where.dir,
    shownAs: `${runFile}  ${id}`,
  });
  return {
    ...rebuilt!,
    ...where,
    id,
    label,
    written: result.linger_ms === undefined && !result.error ? { linger: 0, ...scenario } : scenario,
  };
}
