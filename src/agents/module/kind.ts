import { resolve } from 'node:path';
import { type AgentKind, hosted } from '../kind.ts';

/** A TypeScript or JavaScript file, run in the sandbox of a worker process. */
export const moduleKind: AgentKind = ({ agent: { module }, dir, transport }) => {
  if (module === undefined) return undefined;
  const path = resolve(dir, module);
  const load = async () => hosted(transport, (await import('./module-agent.ts')).moduleAgent(path));
  return { kind: 'file', key: 'module', name: module, path, language: 'node', load };
};
