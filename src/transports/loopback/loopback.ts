import type { Transport } from '../../contracts/transport.ts';
import { linePair } from '../line-pair.ts';

/** The agent runs in this process, and packets reach it at once. */
export const loopback: Transport = {
  clock: 'virtual',
  isOffline: true,
  refuses: () => [],
  async host(call, agent) {
    const [line, agentEnd] = linePair();
    const running = await agent.start(agentEnd, call);
    return {
      line,
      takesText: running.takesText,
      get observes() {
        return running.observes;
      },
      stop: () => running.stop(),
    };
  },
};
