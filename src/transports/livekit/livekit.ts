import type { HostedAgent, HostedCall } from '../../contracts/agent.ts';
import type { Remote, Transport } from '../../contracts/transport.ts';
import { loadCredentials } from './credentials.ts';
import { reachesWorker, roomRefuses } from './refusals.ts';

/** A real room for each call, with a worker or the local agent in it. */
export const livekit: Transport = {
  clock: 'wall',
  refuses: roomRefuses,
  preflight: () => void loadCredentials(),
  host: open,
  reach: { key: 'name', isAskedFor: reachesWorker, open },
};

async function open(call: HostedCall, target: HostedAgent | Remote) {
  const credentials = loadCredentials();
  return (await import('./open.ts')).openRoom(call, target, credentials);
}
