import { resolve } from 'node:path';
import { type AgentKind, hosted } from '../kind.ts';

/** A Python file, run by a child interpreter in lockstep with the call. */
export const pythonKind: AgentKind = ({ agent: { module, entry }, dir, transport }) => {
  const name = entry ?? module;
  if (!name?.endsWith('.py')) return undefined;
  const path = resolve(dir, name);
  const load = async () => hosted(transport, (await import('./python-agent.ts')).pythonAgent(path));
  return { kind: 'file', key: entry ? 'entry' : 'module', name, path, language: 'python', load };
};
