import { type AgentKind, hosted } from '../kind.ts';

/** An agent that the API was handed, in place of the scenario's own. */
export const inlineKind: AgentKind = ({ inline, transport }) =>
  inline && { kind: 'inline', name: 'an inline agent', load: async () => hosted(transport, inline) };
