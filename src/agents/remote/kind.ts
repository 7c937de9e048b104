import type { AgentKind } from '../kind.ts';

/** An agent in a process of its own, behind the transport's wire. */
export const remoteKind: AgentKind = ({ agent, transport }) => {
  if (transport.host && !transport.reach?.isAskedFor?.({ agent })) return undefined;
  return {
    kind: 'remote',
    name: agent.name ?? 'your agent',
    async load() {
      const { openRemote } = await import('./open.ts');
      return { connect: (call) => openRemote(call, transport) };
    },
  };
};
