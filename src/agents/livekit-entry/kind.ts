import { resolve } from 'node:path';
import { type AgentKind, hosted } from '../kind.ts';

/** A LiveKit worker's own TypeScript or JavaScript file, run in the sandbox of a worker process. */
export const livekitEntryKind: AgentKind = ({ agent: { entry }, dir, transport }) => {
  if (entry === undefined) return undefined;
  const path = resolve(dir, entry);
  const load = async () => hosted(transport, (await import('./entry-agent.ts')).entryAgent(path));
  return { kind: 'file', key: 'entry', name: entry, path, language: 'node', load };
};
