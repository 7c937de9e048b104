import type { Transport } from '../../contracts/transport.ts';
import { refuse, socketRefuses } from '../remote-refusals.ts';

/** Any agent that takes phone calls from Twilio, over a Media Stream. */
export const twilio: Transport = {
  clock: 'wall',
  refuses: (scenario) => [
    // A transfer shows as an update of the call through Twilio's API.
    ...socketRefuses(scenario, 'ws://127.0.0.1:7860/ws').filter(({ key }) => key !== 'expect.ended_by'),
    ...refuse([
      [
        'userdata',
        scenario.userdata,
        'a Media Stream carries only caller.attributes, as its custom parameters',
      ],
      ['channel.frame_size', scenario.channel.frame_size, 'Twilio always sends frames of 20 ms'],
    ]),
  ],
  reach: {
    key: 'url',
    carrier: 'twilio',
    open: async (call, remote) => (await import('./open.ts')).openTwilio(call, remote),
  },
};
