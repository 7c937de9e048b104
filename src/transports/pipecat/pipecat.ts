import type { Transport } from '../../contracts/transport.ts';
import { anyOf, refuse, socketRefuses } from '../remote-refusals.ts';

/** An unmodified Pipecat bot, over a WebSocket that carries its protobuf frames and RTVI. */
export const pipecat: Transport = {
  clock: 'wall',
  refuses: (scenario) => [
    ...socketRefuses(scenario, 'ws://127.0.0.1:7860/ws-client'),
    ...refuse([
      ['userdata', scenario.userdata, 'this wire carries none; put it in the query of agent.url'],
      [
        'caller.attributes',
        anyOf(scenario.caller.attributes),
        'this wire carries none; put them in the query of agent.url',
      ],
    ]),
  ],
  reach: { key: 'url', open: async (call, remote) => (await import('./open.ts')).openPipecat(call, remote) },
};
