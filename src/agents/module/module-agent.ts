import type { HostedAgent } from '../../contracts/agent.ts';
import { configError } from '../../errors/errors.ts';
import { defaultExport } from './loader.ts';
import { sandboxedAgent } from './sandboxed.ts';

/** The default export of a file that was written for audiosim. */
export function moduleAgent(path: string): HostedAgent {
  return sandboxedAgent(path, 'module', async ({ loader }) => agentIn(await loader().load(), path));
}

function agentIn(exports: unknown, path: string): HostedAgent {
  const found = defaultExport(exports);
  if (typeof (found as Partial<HostedAgent> | undefined)?.start === 'function') return found as HostedAgent;
  const fix = 'export default defineAgent(…) from audiosim, or livekitAgent(…) from audiosim/livekit';
  const isEmpty = found == null || (typeof found === 'object' && Object.keys(found).length === 0);
  if (isEmpty) throw configError(`${path}  has no default export: ${fix}`);
  if (typeof found === 'object' && 'entry' in found) {
    throw configError(`${path}  exports a LiveKit worker's entry: name it in agent.entry, not agent.module`);
  }
  const what = `${typeof found === 'object' ? 'an' : 'a'} ${typeof found}`;
  throw configError(`${path}  exports ${what}, not an agent for audiosim: ${fix}`);
}
