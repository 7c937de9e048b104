import type { CaseResult } from '../../artifact/run.ts';
import type { CheckResult } from '../../artifact/turn.ts';
import type { Mapping } from '../../scenario/merge.ts';
import type { Calls } from '../calls.ts';
import { endingAfter, perturbed, withKey } from './apply.ts';
import type { Base } from './base.ts';
import { falseClaim } from './claims.ts';
import type { Variation } from './variations.ts';
import {
  describeCall,
  inflictedEdits,
  isSameCall,
  type WrongValue,
  withCorrection,
  wrongValueIn,
} from './wrong-value.ts';

/** Something that the agent did wrong in a variation. */
export interface Fault {
  readonly symptom: 'check' | 'wrong_value' | 'false_claim' | 'crash';
  /** The name of the check or the tool. For a crash, the message. */
  readonly subject: string;
  readonly detail: string;
  /** Scenarios whose checks should show the fault to a plain run, the shortest first. */
  readonly proofs: readonly Mapping[];
}

/** A wrong value that the caller was told of. It is a fault if a correction cannot undo it. */
interface Doubt {
  readonly wrong: WrongValue;
  readonly corrected: Mapping;
}

/** Makes the calls of variations, and tells the agent's faults from what no agent could have helped. */
export class Judge {
  /** Why some calls could not be made, and how many for each reason. */
  readonly unmade = new Map<string, { error: NonNullable<CaseResult['error']>; count: number }>();
  readonly #calls: Calls;
  readonly #harmless: readonly string[];

  constructor(calls: Calls, harmless: readonly string[]) {
    this.#calls = calls;
    this.#harmless = harmless;
  }

  /** Takes up to two calls for each variation. */
  async faultsIn(batch: readonly Variation[]): Promise<(Fault | undefined)[]> {
    const scripts = batch.map(({ base, changes }) => ({ base, written: perturbed(base, changes) }));
    const results = await this.run(scripts);
    const verdicts = scripts.map(({ base, written }, index) => this.#verdict(base, written, results[index]!));
    const doubts = verdicts.flatMap((verdict, index) =>
      verdict && 'wrong' in verdict
        ? [{ ...verdict, base: batch[index]!.base, written: verdict.corrected }]
        : [],
    );
    const retried = await this.run(doubts);
    return verdicts.map((verdict) =>
      verdict && 'wrong' in verdict ? notUndone(verdict, retried.shift()!) : verdict,
    );
  }

  /** The id stays the base's, so that the call's random draws do too. */
  run(scripts: readonly { base: Base; written: Mapping }[]): Promise<CaseResult[]> {
    return this.#calls.all(scripts.map(({ base, written }) => ({ ...base.testCase, written })));
  }

  #verdict(base: Base, written: Mapping, result: CaseResult): Fault | Doubt | undefined {
    const { error } = result;
    if (error?.class === 'agent') {
      const [subject = ''] = error.message.split('\n');
      return { symptom: 'crash', subject, detail: error.message, proofs: [written] };
    }
    if (error) {
      const [reason = ''] = error.message.split('\n');
      this.unmade.set(reason, { error, count: (this.unmade.get(reason)?.count ?? 0) + 1 });
      return undefined;
    }
    // From a turn whose words were changed, the script no longer fits the conversation.
    const misheard =
      result.turns.findIndex(
        (_, index) => index < base.turns.length && inflictedEdits(base, result, index + 1).length > 0,
      ) + 1;
    const failed = result.checks.find(
      (check) =>
        check.status === 'failed' &&
        (misheard === 0 || (check.turn !== null && check.turn < misheard)) &&
        !missedItsMoment(check, result),
    );
    if (failed) return brokenCheck(failed, written);
    // A caller with facts objects by itself, so the call shows what stands in the end.
    const facts = result.checks.find(({ name }) => name === 'facts');
    // No agent can pass a fact to a tool that fails, or read it back over a caller who has cut in.
    const hadChance = result.turns.every(
      (turn, index) =>
        turn.barge_in === base.turns[index]?.barge_in && turn.tool_calls.every((call) => !call.error),
    );
    if (facts?.status === 'failed' && misheard > 0 && hadChance) return brokenCheck(facts, written);
    if (result.turns.some(({ origin }) => origin)) return undefined;
    const wrong = wrongValueIn(base, result, this.#harmless);
    const claimed = claimFault(base, written, result);
    if (claimed) return claimed;
    if (wrong) return wrongValue(base, written, result, wrong, misheard);
    // A wrong value can reach the agent's state with no tool.
    const state = result.checks.find(({ name, status }) => name === 'state' && status === 'failed');
    const gaveNoSign = result.turns.every(({ reply }, index) => reply === base.turns[index]?.reply);
    return state && gaveNoSign ? brokenCheck(state, written) : undefined;
  }
}

/** A line that was moved to where the agent is silent is no barge-in. */
function missedItsMoment({ name, turn }: CheckResult, { turns }: CaseResult): boolean {
  return ['barge_in', 'yield'].includes(name) && turn !== null && turns[turn - 1]?.barge_in === undefined;
}

function brokenCheck({ name, turn, expected, actual, why }: CheckResult, written: Mapping): Fault {
  const detail = `${turn === null ? '' : `turn ${turn}: `}expected ${expected}, got ${actual}${why ? `: ${why}` : ''}`;
  const proofs = turn === null ? [written] : [endingAfter(written, turn), written];
  return { symptom: 'check', subject: name, detail, proofs };
}

function claimFault(base: Base, written: Mapping, result: CaseResult): Fault | undefined {
  const claim = falseClaim(base.claims, result);
  if (!claim) return undefined;
  const { turn, tool, sentence } = claim;
  return {
    symptom: 'false_claim',
    subject: tool,
    detail: `turn ${turn}: the caller heard "${sentence}", but ${tool} failed`,
    proofs: proofsAt(written, turn, { reply: { not_contains: sentence } }),
  };
}

function wrongValue(
  base: Base,
  written: Mapping,
  result: CaseResult,
  wrong: WrongValue,
  misheard: number,
): Fault | Doubt | undefined {
  const { call, turn, toldAt } = wrong;
  const forbidding = proofsAt(written, turn, undefined).map((proof) =>
    withKey(proof, ['expect'], { forbidden_tools: [{ name: call.name, args: call.arguments }] }),
  );
  if (toldAt === undefined) {
    const heard = inflictedEdits(base, result, misheard).find((edit) => edit.heard !== '')?.heard;
    const readingBack = heard ? proofsAt(written, turn, { reply: { contains: heard } }) : [];
    return wrongFault(wrong, 'the caller was never told', [...readingBack, ...forbidding]);
  }
  // The caller could have objected, and the script has no line for that.
  if (toldAt < turn) return undefined;
  if (base.scenario.expect.state) {
    return { wrong, corrected: withCorrection(base, written, misheard || turn, toldAt) };
  }
  // With no state to show what stands in the end, the last tool of the call is taken to act for good.
  const last = base.turns.flatMap(({ tool_calls: calls }) => calls).at(-1);
  if (wrong.meant && last?.name !== call.name) return undefined;
  return wrongFault(wrong, 'it took effect before the caller was told', forbidding);
}

function notUndone({ wrong, corrected }: Doubt, result: CaseResult): Fault | undefined {
  const { meant, toldAt = 0 } = wrong;
  // A scripted LLM may have no rule for the correction, which says nothing about the agent.
  const wasTaken = !meant || result.turns[toldAt]?.tool_calls.some((call) => isSameCall(call, meant));
  const state = result.checks.find(({ name, status }) => name === 'state' && status === 'failed');
  if (result.error || !wasTaken || !state) return undefined;
  return wrongFault(wrong, "the caller's correction did not undo it", [corrected]);
}

function wrongFault({ call, meant, turn }: WrongValue, how: string, proofs: readonly Mapping[]): Fault {
  const instead = meant ? ` in place of ${describeCall(meant)}` : '';
  const detail = `turn ${turn}: ${describeCall(call)} ran${instead}, and ${how}`;
  return { symptom: 'wrong_value', subject: call.name, detail, proofs };
}

/** The scenario with these checks on that turn, in place of its own. */
function proofsAt(written: Mapping, turn: number, expect: Mapping | undefined): Mapping[] {
  const checked = withKey(written, ['turns', turn - 1, 'expect'], expect);
  return [endingAfter(checked, turn), checked];
}
