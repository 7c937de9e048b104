import { planOf } from '../../call/plan.ts';
import { plural } from '../../text/amounts.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import { transportsUsing } from '../../transports/table.ts';

/** A forgotten `--transport` would otherwise pass a suite without ever calling the agent that it names. */
export function describeStandIn(cases: readonly Case[]): string | undefined {
  const passedOver = cases
    .filter((testCase) => testCase.written.agent !== undefined && planOf(testCase).agent.kind === 'builtin')
    .flatMap(
      (testCase) =>
        (['name', 'url', 'command'] as const).find((key) => scenarioOf(testCase).agent[key]) ?? [],
    );
  const [key] = passedOver;
  if (!key) return undefined;
  return `Note: the built-in agent takes ${plural(passedOver.length, 'call')} in place of yours. agent.${key} is used by --transport ${transportsUsing(key).join(' or ')}.`;
}
