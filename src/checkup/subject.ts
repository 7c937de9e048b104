import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { planOf } from '../call/plan.ts';
import { configError } from '../errors/errors.ts';
import { portablePath } from '../files/paths.ts';
import { agentFileOf, agentKeyOf, isAgentFile } from '../scenario/agent-file.ts';
import { type Case, withTransportOverrides } from '../scenario/case.ts';
import { loadCases } from '../scenario/load.ts';
import { isMapping, type Mapping, valueAt, withValueAt } from '../scenario/merge.ts';
import { OWN } from '../scenario/parts.ts';
import { TRANSPORT_NAMES } from '../transports/table.ts';

/** The agent under test, and what it needs in order to start. */
export interface Subject {
  /** Scenario keys. Their paths are relative to `dir`. */
  readonly settings: Mapping;
  readonly dir: string;
  /** The scenario file that they come from. */
  readonly source: string | undefined;
}

const USUAL_MODULES = ['agent.sim.ts', 'agent.sim.js', 'agent_sim.py'];

/** Taken from the agent's first scenario. */
const WORLD =
  'agent userdata now timezone required_env first_speaker caller.language caller.attributes tools llm.greeting';
/** Taken only where all of its scenarios agree, since one that differs is trying something out. */
const HABITS = 'endpointing interruption stt.latency tts.voice tts.rate tts.latency llm.think';

/** `path` is an entry or a module, a scenario file or a folder of them. `isNamed`: `--set` names an agent. */
export function findSubject(
  path: string | undefined,
  { transport, cwd, isNamed }: { transport: string; cwd: string; isNamed: boolean },
): Subject {
  const isFile = path !== undefined && isAgentFile(path);
  const scenarios = path !== undefined && !isFile ? path : existsSync(join(cwd, 'scenarios')) && 'scenarios';
  const cases = scenarios ? loadCases([scenarios], { transport, transports: TRANSPORT_NAMES, cwd }) : [];
  const bare = (file: string) => ({
    settings: { agent: { [agentKeyOf(file, cwd)]: file } },
    dir: cwd,
    source: undefined,
  });

  if (isFile) {
    const own = cases.filter((testCase) => agentFileOf(testCase) === resolve(cwd, path));
    return own.length > 0 ? subjectOf(own, cwd) : bare(path);
  }
  const first = cases.find((testCase) => agentOf(testCase) !== '');
  if (first)
    return subjectOf(
      cases.filter((testCase) => agentOf(testCase) === agentOf(first)),
      cwd,
    );
  const usual = path === undefined && USUAL_MODULES.find((name) => existsSync(join(cwd, name)));
  if (usual) return bare(usual);
  if (cases.length > 0) return subjectOf(cases, cwd);
  if (isNamed) return { settings: {}, dir: cwd, source: undefined };
  throw configError(
    'there is no scenarios/, agent.sim.ts or agent_sim.py here: name the file that you deploy, as in "audiosim checkup src/agent.py", or run "audiosim init"',
  );
}

function settingsOf({ written, transport }: Case): Mapping {
  return withTransportOverrides(written, transport);
}

/** Empty for the built-in agent. */
function agentOf(testCase: Case): string {
  const others = ['name', 'command', 'url'].map((key) => valueAt(settingsOf(testCase), ['agent', key]));
  return [agentFileOf(testCase), ...others].filter(Boolean).join('\n');
}

function subjectOf(cases: readonly Case[], cwd: string): Subject {
  const all = cases.map(settingsOf);
  let settings: unknown = {};
  const take = (keys: string, from: readonly Mapping[]) => {
    for (const path of keys.split(' ').map((key) => key.split('.')))
      settings = withValueAt(settings, path, common(from.map((written) => valueAt(written, path))));
  };
  take(WORLD, all.slice(0, 1));
  take(HABITS, all);
  for (const part of ['stt', 'tts'] as const)
    if (cases.every((each) => planOf(each)[part].kind === 'kept'))
      settings = withValueAt(settings, [part], OWN);
  const { dir, file } = cases[0]!;
  return { settings: settings as Mapping, dir, source: portablePath(cwd, file!) };
}

/** What the values agree on, key by key. */
function common(values: readonly unknown[]): unknown {
  if (values.every((value) => isDeepStrictEqual(value, values[0]))) return values[0];
  if (!values.every(isMapping)) return undefined;
  const entries = Object.keys(values[0]!).map((key) => [key, common(values.map((value) => value[key]))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
