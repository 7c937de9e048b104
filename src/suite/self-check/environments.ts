import { dirname } from 'node:path';
import { type Installed, installedInNode, installedInPython, PYTHON_SDKS } from '../../agents/installed.ts';
import { findInterpreter } from '../../agents/python/find-interpreter.ts';
import { planOf } from '../../call/plan.ts';
import { attempt } from '../../errors/errors.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import { readFileSync, realpathSync } from 'node:fs';

export type Route = 'module' | 'entry';

interface Sdk {
  /** What a file that is written for it holds. */
  readonly sign: RegExp;
  /** Under `self-check/`. */
  knownGood(route: Route): string;
  readonly install: string;
  /** How to reach the agent from outside, with no help from the SDK's insides. */
  readonly overWire: string;
}

const CONSOLE = 'agent.command with --transport console';

const SDKS: Readonly<Record<string, Sdk>> = {
  '@livekit/agents': {
    sign: /\blivekitAgent\b/,
    knownGood: (route) => `livekit-${route}.js`,
    install: 'npm install @livekit/agents@',
    overWire: CONSOLE,
  },
  'livekit-agents': {
    sign: /\blivekit[._]agents?\b/,
    knownGood: (route) => `livekit_${route}.py`,
    install: 'pip install livekit-agents==',
    overWire: CONSOLE,
  },
  'pipecat-ai': {
    sign: /\bpipecat(\.\w|_agent\b)/,
    knownGood: (route) => `pipecat_${route}.py`,
    install: 'pip install pipecat-ai==',
    overWire: 'agent.url with --transport pipecat or twilio',
  },
};

/** An SDK as it is installed for an agent, and the way in which audiosim drives it. */
export interface Environment extends Installed, Sdk {
  readonly name: string;
  readonly route: Route;
  readonly python?: string;
}

const interpreters = new Map<string, ReturnType<typeof installedInPython>>();

function installedWith(python: string) {
  if (!interpreters.has(python)) interpreters.set(python, installedInPython(python));
  return interpreters.get(python)?.sdks ?? {};
}

/** Whatever cannot be found is left for the call to report. */
export function* environmentsOf(cases: readonly Case[]): Generator<Environment> {
  const seen = new Set<string>();
  for (const testCase of cases) {
    const { agent } = planOf(testCase);
    if (agent.kind !== 'file') continue;
    const { python: named } = scenarioOf(testCase).agent;
    const key = JSON.stringify([agent.key, agent.path, named, testCase.dir]);
    if (seen.has(key)) continue;
    seen.add(key);
    const path = attempt(() => realpathSync(agent.path));
    const source = path && attempt(() => readFileSync(path, 'utf8'));
    if (!path || !source) continue;
    const python = agent.language === 'python' ? findInterpreter(named, testCase.dir, path) : undefined;
    const possible = python ? PYTHON_SDKS : ['@livekit/agents'];
    const shown = possible.filter((name) => SDKS[name]!.sign.test(source));
    // An entry may leave its imports to another file. A module may be on no framework at all.
    for (const name of shown.length === 0 && agent.key === 'entry' ? possible : shown) {
      const found = python ? installedWith(python)[name] : installedInNode(name, dirname(path));
      if (found) yield { ...found, ...SDKS[name]!, name, route: agent.key, python };
    }
  }
}
