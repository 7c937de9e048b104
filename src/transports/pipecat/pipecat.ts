import type { Transport } from '../../contracts/transport.ts';
import { anyOf, refuse, socketRefuses } from '../remote-refusals.ts';

const over = (serializer: 'protobuf' | 'eval', example: string): Transport => ({
  clock: 'wall',
  refuses: (scenario) => [
    ...socketRefuses(scenario, example),
    ...refuse([
      ['userdata', scenario.userdata, 'this wire carries none; put it in the query of agent.url'],
      [
        'caller.attributes',
        anyOf(scenario.caller.attributes),
        'this wire carries none; put them in the query of agent.url',
      ],
    ]),
  ],
  reach: {
    key: 'url',
    open: async (call, remote) => (await import('./open.ts')).openPipecat(call, remote, serializer),
  },
});

/** An unmodified Pipecat bot, over a WebSocket that carries its protobuf frames and RTVI. */
export const pipecat = over('protobuf', 'ws://127.0.0.1:7860/ws-client');
/** The same for a bot that declares Pipecat's `eval` transport. */
export const pipecatEval = over('eval', 'ws://127.0.0.1:7860/ws');
