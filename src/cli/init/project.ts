import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE, readText } from '../../files/read.ts';
import { USES_AUDIOSIM } from '../../scenario/agent-file.ts';
import { LIVEKIT_NODE_MODULE } from '../templates/livekit-node.ts';
import { LIVEKIT_PYTHON_MODULE } from '../templates/livekit-python.ts';
import { PIPECAT_MODULE } from '../templates/pipecat.ts';

export interface Framework {
  readonly name: string;
  readonly manifests: readonly string[];
  readonly dependency: RegExp;
  /** An entry file's source matches all of these. */
  readonly entry: readonly RegExp[];
  readonly moduleFile: string;
  readonly module: string;
}

const PYTHON_MANIFESTS = ['pyproject.toml', 'requirements.txt', 'Pipfile', 'setup.py'];

const FRAMEWORKS: readonly Framework[] = [
  {
    name: 'LiveKit Agents for Node',
    manifests: ['package.json'],
    dependency: /"@livekit\/agents"\s*:/,
    entry: [/['"]@livekit\/agents['"]/, /\bdefineAgent\s*[(<]/],
    moduleFile: 'agent.sim.ts',
    module: LIVEKIT_NODE_MODULE,
  },
  {
    name: 'LiveKit Agents for Python',
    manifests: PYTHON_MANIFESTS,
    dependency: /\blivekit[-_]agents\b/i,
    entry: [/^\s*(from|import)\s+livekit\b/m, /\b(run_app|AgentServer|WorkerOptions)\(/],
    moduleFile: 'agent_sim.py',
    module: LIVEKIT_PYTHON_MODULE,
  },
  {
    name: 'Pipecat',
    manifests: PYTHON_MANIFESTS,
    dependency: /\bpipecat[-_]ai\b/i,
    entry: [/^\s*(from|import)\s+pipecat/m, /^async def bot\(/m],
    moduleFile: 'agent_sim.py',
    module: PIPECAT_MODULE,
  },
];

/** The framework whose entry file this is. A module for audiosim is none. */
export function frameworkStartedBy(source: string): Framework | undefined {
  if (USES_AUDIOSIM.test(source)) return undefined;
  return FRAMEWORKS.find(({ entry }) => entry.every((sign) => sign.test(source)));
}

/** The agent framework that the project in `dir` depends on. */
export function frameworkIn(dir: string): Framework | undefined {
  return FRAMEWORKS.find(({ manifests, dependency }) =>
    manifests
      .map((name) => join(dir, name))
      .some((path) => existsSync(path) && dependency.test(readText(path, MEGABYTE))),
  );
}
