import type { HostedAgent } from '../../contracts/agent.ts';
import type { Refusal } from '../../contracts/transport.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { Session } from './session.ts';

/** The agent that answers when a scenario names none. */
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

export function builtinRefuses(scenario: Scenario): Refusal[] {
  const refusals: Refusal[] = [];
  const lacks = (key: string, what: string) =>
    refusals.push({ key, why: `the built-in agent has no ${what}; name your agent in agent.module` });
  if (scenario.stt === 'own') lacks('stt', 'recogniser of its own');
  if (scenario.tts === 'own') lacks('tts', 'voice of its own');
  if (scenario.llm === 'own') lacks('llm', 'LLM of its own');
  if (scenario.endpointing.turn_detector === 'own')
    lacks('endpointing.turn_detector', 'turn detector of its own');
  if (scenario.expect.state !== undefined) lacks('expect.state', 'state');
  return refusals;
}
