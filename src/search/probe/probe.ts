import { AudiosimError, configError } from '../../errors/errors.ts';
import type { Case } from '../../scenario/case.ts';
import type { Calls, StopReason } from '../calls.ts';
import { byLatency, type Failure, Figures, type Measures } from '../figures.ts';
import { type Load, loadWith } from '../load.ts';
import type { Candidate } from './candidates.ts';
import { EVIDENCE, evidenceIn, type Shown } from './evidence.ts';

export interface Standing extends Candidate, Measures {
  /** No call had audio both ways, so its checks say nothing of how it hears. */
  readonly weak: boolean;
  readonly evidence: readonly Shown[];
  readonly cases: number;
  readonly checks: { readonly passed: number; readonly failed: number; readonly unobserved: number };
  readonly failures: readonly Failure[];
  /** The cases whose `known_failure` still fails, which hold, and those where it no longer does. */
  readonly unmended: readonly string[];
  readonly mended: readonly string[];
}

export interface Probe {
  /** The best first. */
  readonly ranking: readonly Standing[];
  /** None if every candidate is weak or has a call that could not be made. */
  readonly winner: { readonly standing: Standing; readonly cases: readonly Case[] } | undefined;
  readonly calls: number;
  readonly stopped: StopReason | null;
}

export async function probe(candidates: readonly Candidate[], load: Load, calls: Calls): Promise<Probe> {
  const suites = new Map(
    candidates.map(({ name, settings }) => [name, loadWith(load, settings, `candidate ${name},`)]),
  );
  const ranking: Standing[] = [];
  const stopped = await calls.during(async () => {
    for (const candidate of candidates) {
      ranking.push(await standingOf(candidate, suites.get(candidate.name)!, calls).catch(blame(candidate)));
    }
  });
  const [best] = ranking.sort(byMerit);
  const canWin = best && !best.weak && erroredCalls(best) === 0;
  const winner = canWin ? { standing: best, cases: suites.get(best.name)! } : undefined;
  return { ranking, winner, calls: calls.made, stopped };
}

function blame({ name }: Candidate): (error: unknown) => never {
  return (error) => {
    const isSetting = error instanceof AudiosimError && error.class === 'config';
    throw isSetting ? configError(`candidate ${name}, ${error.message}`) : error;
  };
}

async function standingOf(candidate: Candidate, cases: readonly Case[], calls: Calls): Promise<Standing> {
  const figures = new Figures();
  const checks = { passed: 0, failed: 0, unobserved: 0 };
  const shown = new Set<Shown>();
  let made = 0;
  for await (const result of calls.each(cases)) {
    figures.add(result);
    if (result.error) continue;
    made++;
    for (const name of evidenceIn(result)) shown.add(name);
    for (const { name, status } of result.checks) if (name !== 'known_failure') checks[status]++;
  }
  return {
    ...candidate,
    weak: made > 0 && !shown.has('audio'),
    evidence: EVIDENCE.filter((name) => shown.has(name)),
    cases: cases.length,
    checks,
    ...figures.measures,
    failures: figures.failures.filter((failure) => !figures.stillKnown.has(failure.case)),
    unmended: [...figures.stillKnown],
    mended: cases
      .filter(({ id, written }) => written.known_failure && figures.passing.has(id))
      .map(({ id }) => id),
  };
}

export function erroredCalls({ failures }: Standing): number {
  return failures.filter(({ error }) => error !== null).length;
}

/** A check that a stack cannot show counts against it like a failure, so that hiding a fault never pays. */
function byMerit(a: Standing, b: Standing): number {
  const unproven = ({ checks }: Standing) => checks.failed + checks.unobserved;
  return (
    Number(a.weak) - Number(b.weak) ||
    erroredCalls(a) - erroredCalls(b) ||
    unproven(a) - unproven(b) ||
    a.checks.failed - b.checks.failed ||
    b.evidence.length - a.evidence.length ||
    byLatency(a, b)
  );
}
