import type { HostedAgent } from '../../contracts/agent.ts';
import type { Refusal } from '../../contracts/transport.ts';
import { keptParts, OWN, planParts } from '../../scenario/parts.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { type AgentKind, hosted } from '../kind.ts';
import { Session } from './session.ts';

const PART_NAMES = { stt: 'recogniser', tts: 'voice', llm: 'LLM' };

export const builtinAgent: HostedAgent = {
  start(line, call) {
    const session = new Session(line, call);
    return Promise.resolve({
      observes: ['transcripts', 'commits', 'states', 'tools'],
      takesText: true,
      stop: () => session.close().then(() => ({})),
    });
  },
};

/** The agent that answers when a scenario names none. */
export const builtinKind: AgentKind = ({ transport }) => ({
  kind: 'builtin',
  name: 'the built-in agent',
  refuses,
  load: async () => hosted(transport, builtinAgent),
});

function refuses(scenario: Scenario): Refusal[] {
  const lacks = (key: string, what: string) => [
    { key, why: `the built-in agent has no ${what}; name your agent in agent.module` },
  ];
  return [
    ...keptParts(planParts(scenario)).flatMap((part) => lacks(part, `${PART_NAMES[part]} of its own`)),
    ...(scenario.endpointing.turn_detector === OWN
      ? lacks('endpointing.turn_detector', 'turn detector of its own')
      : []),
    ...(scenario.expect.state === undefined ? [] : lacks('expect.state', 'state')),
  ];
}
