import { resolve } from 'node:path';
import { type AgentKind, hosted } from '../kind.ts';

/** A Python file, run by a child interpreter in lockstep with the call. */
export const pythonKind: AgentKind = ({ agent: { module }, dir, transport }) => {
  if (!module?.endsWith('.py')) return undefined;
  const path = resolve(dir, module);
  const load = async () => hosted(transport, (await import('./python-agent.ts')).pythonAgent(path));
  return { kind: 'file', name: module, path, language: 'python', load };
};
