import type { Transport } from '../../contracts/transport.ts';
import { loadCredentials } from './credentials.ts';
import { roomRefuses } from './refusals.ts';

/** A real room for each call, with a running worker or the local agent in it. */
export const livekit: Transport = {
  clock: 'wall',
  hostsAgent: (scenario) => scenario.agent.name === undefined,
  refuses: roomRefuses,
  preflight: () => void loadCredentials(),
  async open(call, local) {
    const credentials = loadCredentials();
    const { openRoom } = await import('./open.ts');
    return openRoom(call, local, credentials);
  },
};
