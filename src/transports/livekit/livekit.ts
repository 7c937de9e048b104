import type { Transport } from '../../contracts/transport.ts';
import { loadCredentials } from './credentials.ts';
import { reachesWorker, roomRefuses } from './refusals.ts';

/** A real room for each call, with a worker or the local agent in it. */
export const livekit: Transport = {
  clock: 'wall',
  hostsAgent: (scenario) => !reachesWorker(scenario),
  refuses: roomRefuses,
  preflight: () => void loadCredentials(),
  async open(call, local, remote) {
    const credentials = loadCredentials();
    const { openRoom } = await import('./open.ts');
    return openRoom(call, local ?? remote!, credentials);
  },
};
