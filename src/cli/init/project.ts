import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE, readText } from '../../files/read.ts';
import { LIVEKIT_NODE_MODULE } from '../templates/livekit-node.ts';

export interface Framework {
  readonly name: string;
  readonly manifests: readonly string[];
  readonly dependency: RegExp;
  readonly moduleFile: string;
  readonly module: string;
}

const FRAMEWORKS: readonly Framework[] = [
  {
    name: 'LiveKit Agents for Node',
    manifests: ['package.json'],
    dependency: /"@livekit\/agents"\s*:/,
    moduleFile: 'agent.sim.ts',
    module: LIVEKIT_NODE_MODULE,
  },
];

/** The agent framework that the project in `dir` depends on. */
export function frameworkIn(dir: string): Framework | undefined {
  return FRAMEWORKS.find(({ manifests, dependency }) =>
    manifests
      .map((name) => join(dir, name))
      .some((path) => existsSync(path) && dependency.test(readText(path, MEGABYTE))),
  );
}
