import type { Refusal } from '../../contracts/transport.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';
import { refuse, remoteRefuses } from '../remote-refusals.ts';

/** Beside a module, a command with no name is there for another transport. */
export function reachesWorker({ agent }: Pick<Scenario, 'agent'>): boolean {
  return (
    agent.name !== undefined || (agent.command !== undefined && (agent.module ?? agent.entry) === undefined)
  );
}

export function roomRefuses(scenario: Scenario): Refusal[] {
  const { agent, channel } = scenario;
  const ofTheLine = refuse([
    ['channel.mislabel', channel.mislabel, 'WebRTC agrees on the rate itself'],
    ['channel.frame_size', channel.frame_size, 'WebRTC cuts the audio into its own frames'],
    ['channel.stall', channel.stall, 'WebRTC sends at its own pace, so a burst would not arrive as one'],
  ]);
  if (!reachesWorker(scenario)) {
    return [
      ...ofTheLine,
      ...refuse([
        ['agent.metadata', agent.metadata, "it goes on a worker's job, and no agent.name names a worker"],
      ]),
    ];
  }
  return [
    ...ofTheLine,
    ...remoteRefuses(scenario, 'a worker'),
    ...refuse([
      ['channel.outbound.playout_buffer', channel.outbound?.playout_buffer, 'a worker does its own playout'],
    ]),
  ];
}
