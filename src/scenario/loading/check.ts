import { withTransportOverrides } from '../case.ts';
import { isMapping, type Path } from '../merge.ts';
import { describeProblem, type Problem } from '../problem.ts';
import { type Scenario, scenario } from '../schema/scenario.ts';
import { suggest } from '../schema/values.ts';
import { inconsistencies } from './consistency.ts';
import { problemsFrom, UNKNOWN_KEY } from './issues.ts';
import type { Draft } from './suite.ts';

export interface Rules {
  /** The names of all transports. */
  readonly transports: readonly string[];
  /** Faults that only the parts and the transport can see. It runs on scenarios that are otherwise sound. */
  readonly check?: (scenario: Scenario, dir: string) => readonly Problem[];
}

/** Everything wrong with a draft, one located message each. */
export function faultsOf(draft: Draft, rules: Rules): string[] {
  const { written, transport, dir } = draft.testCase;
  const locate = (problem: Problem, prefix: Path = []) => {
    const part = problem.message.startsWith(UNKNOWN_KEY) ? 'key' : 'value';
    return `${draft.place([...prefix, ...problem.path], part)}  ${describeProblem(problem)}`;
  };

  const effective = withTransportOverrides(written, transport);
  const parsed = scenario.safeParse(effective);
  if (!parsed.success)
    return causesOf(problemsFrom(parsed.error.issues, effective)).map((found) => locate(found));

  // A slip in another transport's overrides should not wait for the day that it is used.
  const elsewhere = Object.keys(isMapping(written.transports) ? written.transports : {}).flatMap((name) => {
    if (name === transport) return [];
    if (!rules.transports.includes(name)) {
      return [
        locate({ path: ['transports', name], message: `${UNKNOWN_KEY}: ${suggest(name, rules.transports)}` }),
      ];
    }
    const other = withTransportOverrides(written, name);
    const issues = scenario.safeParse(other).error?.issues ?? [];
    return problemsFrom(issues, other).map((found) => locate(found, ['transports', name]));
  });
  const own = inconsistencies(parsed.data);
  const problems = own.length > 0 ? own : (rules.check?.(parsed.data, dir) ?? []);
  return [...elsewhere, ...problems.map((found) => locate(found))];
}

/** A misspelt key also leaves the right one missing. Only the slip is worth reading. */
function causesOf(problems: readonly Problem[]): Problem[] {
  const parent = (problem: Problem) => problem.path.slice(0, -1).join('.');
  const slips = new Set(problems.filter(({ message }) => message.startsWith(UNKNOWN_KEY)).map(parent));
  return problems.filter(
    (problem) => !(problem.message.startsWith('is missing') && slips.has(parent(problem))),
  );
}
