import { type Case, scenarioOf, withTransportOverrides } from '../../scenario/case.ts';
import { valueAt } from '../../scenario/merge.ts';
import { plural } from '../../text/amounts.ts';
import { transportNamed } from '../../transports/table.ts';

const TRANSPORTS_BY_KEY = { name: 'livekit', url: 'pipecat or twilio', command: 'console' };

/** A forgotten `--transport` would otherwise pass a suite without ever calling the agent that it names. */
export function describeStandIn(cases: readonly Case[]): string | undefined {
  const passedOver = cases.flatMap((testCase) => {
    const { agent } = withTransportOverrides(testCase.written, testCase.transport);
    const named = Object.entries(TRANSPORTS_BY_KEY).find(([key]) => valueAt(agent, [key]) !== undefined);
    if (!named || valueAt(agent, ['module']) !== undefined) return [];
    return transportNamed(testCase.transport).hostsAgent(scenarioOf(testCase)) ? [named] : [];
  });
  if (!passedOver[0]) return undefined;
  const [key, transports] = passedOver[0];
  return `Note: the built-in agent takes ${plural(passedOver.length, 'call')} in place of yours. agent.${key} is used by --transport ${transports}.`;
}
