import type { CaseResult, Run } from '../artifact/run.ts';
import type { Agent, HostedAgent } from '../contracts/agent.ts';
import type { Case } from '../scenario/case.ts';
import type { ScenarioInput } from '../scenario/schema/scenario.ts';
import { runSuite as runLoaded } from '../suite/run.ts';
import { logsOf } from './logs.ts';
import { load, loadOne, runOptionsOf, type ScenarioOptions, type SuiteOptions } from './options.ts';

type Settings = Partial<ScenarioInput> & { matrix?: Record<string, unknown[]> };

/** What a scenario file holds. */
export type SuiteInput = Settings & { name?: string; scenarios?: Settings[] };

/** Makes one call. A failed check or a crashed agent is in the result; a wrong scenario rejects. */
export async function runScenario(
  scenario: ScenarioInput | string,
  options: ScenarioOptions = {},
): Promise<CaseResult> {
  const testCase = loadOne(scenario, options, 'runScenario');
  return (await run([testCase], options)).cases[0]!;
}

/** Makes every call in these files and folders, and gives what `audiosim run --json` prints. */
export async function runSuite(
  suite: string | readonly string[] | SuiteInput,
  options: SuiteOptions = {},
): Promise<Run> {
  return run(load(suite, options), options);
}

async function run(cases: readonly Case[], options: SuiteOptions): Promise<Run> {
  const { signal, agent } = options;
  const finished = await runLoaded(cases, {
    ...runOptionsOf(options),
    agent: agent && inline(agent),
    onCase({ result, logs }) {
      logsOf.set(result, logs);
      options.onCase?.(result);
    },
  });
  signal?.throwIfAborted();
  return finished;
}

function inline(agent: Agent): HostedAgent {
  const why =
    "unknown. An inline agent must wait with sleep or clock.hold; for setTimeout and fetch, use agent.module or clock: 'wall'";
  return { start: (line, call) => agent.start(line, call), pending: () => [why] };
}
