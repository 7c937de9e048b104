import type { Mapping } from '../../scenario/merge.ts';
import type { Fault, Judge } from './judge.ts';
import { dialOf, type Perturbation } from './perturbation.ts';
import type { Variation } from './variations.ts';

/** A failing variation. It is made smaller in place, so a hunt that is cut short keeps the smallest so far. */
export interface Failing {
  variation: Variation;
  fault: Fault;
}

/** Takes away each perturbation that the fault does not need. */
export async function dropNeedless(failing: Failing, judge: Judge): Promise<void> {
  for (const change of failing.variation.changes) {
    const rest = failing.variation.changes.filter((other) => other !== change);
    if (rest.length > 0) await adopt(failing, rest, judge);
  }
}

/** Turns each perturbation down, by bisection, to the least that still brings the fault. */
export async function soften(failing: Failing, judge: Judge): Promise<void> {
  for (const [index, change] of failing.variation.changes.entries()) {
    const dial = dialOf(change);
    if (!dial) continue;
    const failsAt = (level: number) =>
      adopt(failing, failing.variation.changes.with(index, dial.at(level)), judge);
    // A tool that fails at once is still a perturbation. Any other at 0 is the passing call.
    if (change.kind === 'tool' && change.fails && (await failsAt(0))) continue;
    for (let [holds, fails] = [0, dial.level]; fails - holds > 1; ) {
      const middle = (holds + fails) >> 1;
      if (await failsAt(middle)) fails = middle;
      else holds = middle;
    }
  }
}

/** The shortest of the fault's scenarios that a plain run is seen to fail. */
export async function provenScenario(
  { variation: { base }, fault }: Failing,
  judge: Judge,
): Promise<Mapping | undefined> {
  for (const written of fault.proofs) {
    const [result] = await judge.run([{ base, written }]);
    if (fault.symptom === 'crash' ? result?.error?.class === 'agent' : result?.status === 'failed')
      return written;
  }
  return undefined;
}

async function adopt(failing: Failing, changes: readonly Perturbation[], judge: Judge): Promise<boolean> {
  const variation = { base: failing.variation.base, changes };
  const [fault] = await judge.faultsIn([variation]);
  if (fault?.symptom !== failing.fault.symptom || fault.subject !== failing.fault.subject) return false;
  Object.assign(failing, { variation, fault });
  return true;
}
