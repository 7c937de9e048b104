import type { Refusal } from '../contracts/transport.ts';
import { planParts } from '../scenario/parts.ts';
import { type Scenario, scenario as schema } from '../scenario/schema/scenario.ts';

/** A key, its value, and why it cannot be honoured if it has one. */
export type Stated = readonly [key: string, value: unknown, why: string];

export function refuse(keys: readonly Stated[]): Refusal[] {
  return keys.filter(([, value]) => value !== undefined).map(([key, , why]) => ({ key, why }));
}

export function anyOf(settings: object): unknown {
  return Object.values(settings).find((value) => value != null);
}

/** What no agent in a process of its own can be made to do, or be seen to do. `who` is what to call it. */
export function remoteRefuses(scenario: Scenario, who: string): Refusal[] {
  const { expect, turns } = scenario;
  const changed = (key: 'now' | 'timezone') =>
    scenario[key] === schema.shape[key].parse(undefined) ? undefined : scenario[key];
  const ownClock = `${who} reads its machine's clock`;
  const noKeys = `${who} does not report the keys that it receives; check the tool or the reply instead`;
  return refuse([
    ['tools', anyOf(scenario.tools), `${who} runs its own tools`],
    ['endpointing', anyOf(scenario.endpointing), `${who} keeps its own turn-taking`],
    ['interruption', anyOf(scenario.interruption), `${who} keeps its own turn-taking`],
    ['llm_latency', scenario.llm_latency, 'the call runs on the wall clock'],
    ['now', changed('now'), ownClock],
    ['timezone', changed('timezone'), ownClock],
    ['expect.state', expect.state, `${who} shows no state; check its tool calls instead`],
    ['expect.dtmf', expect.dtmf, noKeys],
    [
      'expect.ended_by',
      expect.ended_by === 'transfer' || undefined,
      `${who} can transfer only a real phone call`,
    ],
    ...turns.flatMap(({ expect: { dtmf }, start }, index): Stated[] => [
      [`turns.${index}.expect.dtmf`, dtmf, noKeys],
      [
        `turns.${index}.start.after`,
        (typeof start.after === 'object' && planParts(scenario).tts.kind === 'kept') || undefined,
        'with tts: own, the words are known only after they have been said; use agent_speaking with by',
      ],
    ]),
  ]);
}

/** The same for an agent behind `agent.url`. */
export function socketRefuses(scenario: Scenario, example: string): Refusal[] {
  const { url, command } = scenario.agent;
  const lacks = (key: string, why: string) => [{ key, why, isMissing: true }];
  const wantsPort = url?.includes('{port}');
  return [
    ...(url === undefined ? lacks('agent.url', `give the agent's WebSocket, such as ${example}`) : []),
    ...(wantsPort && !command
      ? lacks('agent.command', 'the {port} in agent.url is a free port for it to listen on')
      : []),
    ...remoteRefuses(scenario, 'an unmodified agent'),
    ...refuse([['max_handoffs', scenario.max_handoffs, 'handoffs do not show on this wire']]),
  ];
}
