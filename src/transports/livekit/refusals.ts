import type { Refusal } from '../../contracts/transport.ts';
import { type Scenario, scenario as schema } from '../../scenario/schema/scenario.ts';

/** A key, its value, and why it cannot be honoured if it has one. */
type Stated = readonly [key: string, value: unknown, why: string];

export function roomRefuses(scenario: Scenario): Refusal[] {
  const { agent, channel } = scenario;
  const labelled = 'WebRTC agrees on the rate itself';
  const ofTheLine: Stated[] = [
    ['channel.mislabel', channel.mislabel, labelled],
    ['channel.frame_size', channel.frame_size, 'WebRTC cuts the audio into its own frames'],
    ['channel.stall', channel.stall, 'WebRTC sends at its own pace, so a burst would not arrive as one'],
  ];
  if (agent.name !== undefined) return [...refuse(ofTheLine), ...workerRefuses(scenario)];
  return refuse([
    ...ofTheLine,
    ['agent.metadata', agent.metadata, "it goes on a worker's job, and no agent.name names a worker"],
  ]);
}

function workerRefuses(scenario: Scenario): Refusal[] {
  const { expect, turns } = scenario;
  const models = Object.entries({ stt: 'recogniser', tts: 'voice', llm: 'LLM' } as const)
    .filter(([key]) => scenario[key as 'stt' | 'tts' | 'llm'] !== 'own')
    .map(([key, model]) => ({ key, why: `a worker keeps its own ${model}`, instead: 'own' }));
  const changed = (key: 'now' | 'timezone') =>
    scenario[key] === schema.shape[key].parse(undefined) ? undefined : scenario[key];
  const ownClock = "a worker reads its machine's clock; pass the date in userdata";
  const noKeys = 'a worker does not report the keys that it receives; check the tool or the reply instead';
  return [
    ...models,
    ...refuse([
      ['tools', anyOf(scenario.tools), 'a worker runs its own tools; let it mock them from userdata'],
      ['endpointing', anyOf(scenario.endpointing), 'a worker keeps its own turn-taking'],
      ['interruption', anyOf(scenario.interruption), 'a worker keeps its own turn-taking'],
      ['llm_latency', scenario.llm_latency, 'a room runs on the wall clock'],
      ['now', changed('now'), ownClock],
      ['timezone', changed('timezone'), ownClock],
      [
        'channel.outbound.playout_buffer',
        scenario.channel.outbound?.playout_buffer,
        'a worker does its own playout',
      ],
      ['expect.state', expect.state, 'a worker shows no state; let its on_simulation_end judge it'],
      ['expect.dtmf', expect.dtmf, noKeys],
      [
        'expect.ended_by',
        expect.ended_by === 'transfer' || undefined,
        'a worker can transfer only a real SIP call',
      ],
      ...turns.flatMap(({ expect: { dtmf }, start }, index): Stated[] => [
        [`turns.${index}.expect.dtmf`, dtmf, noKeys],
        [
          `turns.${index}.start.after`,
          typeof start.after === 'object' || undefined,
          'a worker reports its words only after it has said them; use agent_speaking with by',
        ],
      ]),
    ]),
  ];
}

function anyOf(settings: object): unknown {
  return Object.values(settings).find((value) => value != null);
}

function refuse(keys: readonly Stated[]): Refusal[] {
  return keys.filter(([, value]) => value !== undefined).map(([key, , why]) => ({ key, why }));
}
