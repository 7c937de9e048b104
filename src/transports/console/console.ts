import type { Transport } from '../../contracts/transport.ts';
import { anyOf, refuse, remoteRefuses, type Stated } from '../remote-refusals.ts';

/** An unmodified LiveKit agent with no room, over the protocol of LiveKit's own console. */
export const consoleTransport: Transport = {
  clock: 'wall',
  refuses: (scenario) => [
    ...(scenario.agent.command
      ? []
      : [
          {
            key: 'agent.command',
            why: 'give what starts the agent, such as python agent.py or node agent.js',
            isMissing: true,
          },
        ]),
    ...remoteRefuses(scenario, 'an unmodified agent'),
    ...refuse([
      ['userdata', scenario.userdata, 'the console protocol carries none'],
      ['caller.attributes', anyOf(scenario.caller.attributes), 'there is no room, and so no participant'],
      ...scenario.turns.map(
        ({ dtmf }, index): Stated => [
          `turns.${index}.dtmf`,
          dtmf?.as === 'tones' ? undefined : dtmf,
          'the console carries keys only as sound, with as: tones',
        ],
      ),
    ]),
  ],
  reach: {
    key: 'command',
    open: async (call, remote) => (await import('./open.ts')).openConsole(call, remote),
  },
};
