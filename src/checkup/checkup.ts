import type { Run } from '../artifact/run.ts';
import { planOf } from '../call/plan.ts';
import type { CaseOutcome } from '../call/run-case.ts';
import { configError } from '../errors/errors.ts';
import { portablePath } from '../files/paths.ts';
import type { Case } from '../scenario/case.ts';
import { type Filter, matchingFilter } from '../scenario/filter.ts';
import type { Selection } from '../scenario/load.ts';
import { runSuite } from '../suite/run.ts';
import { type Finding, findingOf, notRun } from './finding.ts';
import { checkupKinds, type Kind, PLAIN_CALL } from './kinds.ts';
import { type Planned, plan } from './plan.ts';
import { findSubject } from './subject.ts';

export interface Heading {
  /** Null for the built-in agent. */
  readonly agent: string | null;
  /** The scenario file that the agent's settings come from. */
  readonly source: string | null;
  readonly transport: string;
}

export interface CheckupOptions
  extends Pick<Selection, 'transport' | 'isTransportAssumed' | 'set' | 'filter' | 'cwd'> {
  readonly clock?: 'wall';
  readonly signal?: AbortSignal;
  readonly onStart?: (heading: Heading) => void;
  readonly onFinding?: (finding: Finding, outcome: CaseOutcome | undefined) => void;
}

export interface Checkup extends Heading {
  /** The plain call first, and then by number. */
  readonly findings: readonly Finding[];
  readonly run: Run;
}

/** Puts the kinds that need no knowledge of the dialogue to the agent that `path` leads to. */
export async function checkup(path: string | undefined, options: CheckupOptions): Promise<Checkup> {
  const { transport, isTransportAssumed, set = [], cwd = process.cwd() } = options;
  const isNamed = set.some((setting) => /^\s*agent\b/.test(setting));
  const subject = findSubject(path, { transport, cwd, isNamed });
  const planned = plan(chosenKinds(options.filter), subject, { transport, isTransportAssumed, set, cwd });
  const cases = planned.flatMap((entry) => ('testCase' in entry ? [entry.testCase] : []));
  const heading = { agent: agentOf(cases[0]!, cwd), source: subject.source ?? null, transport };
  options.onStart?.(heading);

  const findings: Finding[] = [];
  const found = (finding: Finding, outcome?: CaseOutcome) => {
    findings.push(finding);
    options.onFinding?.(finding, outcome);
  };
  const next = (): Planned | undefined => planned[findings.length];
  const pointless = new AbortController();
  let plainCall: CaseOutcome | undefined;
  const run = await runSuite(cases, {
    clock: options.clock,
    signal: AbortSignal.any([pointless.signal, ...(options.signal ? [options.signal] : [])]),
    onCase(outcome) {
      plainCall ??= outcome;
      found(findingOf(next()!.kind, outcome.result, plainCall.result), outcome);
      if (findings[0]!.status !== 'passed') return pointless.abort();
      for (let entry = next(); entry && 'reason' in entry; entry = next())
        found(notRun(entry.kind, entry.reason));
    },
  });
  const why = pointless.signal.aborted ? 'the plain call has to pass first' : 'the checkup was interrupted';
  findings.push(...planned.slice(findings.length).map(({ kind }) => notRun(kind, why)));
  return { ...heading, findings, run };
}

function chosenKinds(filter: Filter = []): Kind[] {
  const kinds = checkupKinds();
  const chosen = [filter].flat().flatMap((text) => kindsMatching(kinds, text));
  const isPlain = ({ number }: Kind) => number === PLAIN_CALL;
  const others = kinds.filter((kind) => !isPlain(kind) && (chosen.length === 0 || chosen.includes(kind)));
  return [kinds.find(isPlain)!, ...others];
}

function kindsMatching(kinds: readonly Kind[], filter: string): Kind[] {
  const chosen = /^\d+$/.test(filter)
    ? kinds.filter(({ number }) => number === Number(filter))
    : matchingFilter(kinds, ({ name, label }) => `${name}/${label}`, filter);
  if (chosen.length > 0) return chosen;
  const names = kinds.map(({ name }) => name).join(', ');
  throw configError(`no kind matches --filter ${filter}. The checkup has ${names}`);
}

function agentOf(testCase: Case, cwd: string): string | null {
  const { agent } = planOf(testCase);
  if (agent.kind === 'builtin') return null;
  return agent.kind === 'file' ? portablePath(cwd, agent.path) : agent.name;
}
