import { resolve } from 'node:path';
import { builtinRefuses } from '../agents/builtin/agent.ts';
import type { Refusal } from '../contracts/transport.ts';
import { isFile } from '../files/paths.ts';
import { ruleProblems } from '../llm-fake/rule-problems.ts';
import type { Case } from '../scenario/case.ts';
import { fileKeys } from '../scenario/file-keys.ts';
import { casesFrom, loadCases, type Origin, type Selection } from '../scenario/load.ts';
import { withValueAt } from '../scenario/merge.ts';
import { type Problem, under } from '../scenario/problem.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import { suggest } from '../scenario/schema/values.ts';
import { sentText } from '../scenario/speech.ts';
import { mishearProblems } from '../stt-fake/mishear-problems.ts';
import { TRANSPORT_NAMES, transportNamed } from '../transports/table.ts';
import { VOICES } from '../tts-fake/voices.ts';
import { realPartProblems } from './real-parts.ts';

export interface LoadOptions extends Selection {
  /** Whether an agent is handed in by the API, in place of the scenario's own. */
  readonly hasAgent?: boolean;
}

/** Reads scenario files, and refuses before any call whatever could not be honoured. */
export function loadCheckedCases(paths: readonly string[], options: LoadOptions): Case[] {
  return loadCases(paths, withRules(options));
}

/** The same for a suite or scenario given as an object. */
export function checkedCasesFrom(value: unknown, options: LoadOptions & Origin): Case[] {
  return casesFrom(value, withRules(options));
}

function withRules<Options extends LoadOptions>(options: Options) {
  const transport = transportNamed(options.transport);
  const check = (scenario: Scenario, dir: string): Problem[] => {
    const hosted = transport.hostsAgent(scenario);
    const isBuiltin = hosted && scenario.agent.module === undefined && !options.hasAgent;
    const refusals = [...transport.refuses(scenario), ...(isBuiltin ? builtinRefuses(scenario) : [])];
    return [
      ...refusals.map((refusal) => refusalProblem(refusal, options.transport)),
      ...scriptProblems(scenario),
      ...voiceProblems(scenario),
      ...realPartProblems(scenario, dir),
      ...missingFiles(scenario, dir, hosted),
      ...missingVariables(scenario),
    ];
  };
  return { ...options, transports: TRANSPORT_NAMES, check };
}

function refusalProblem({ key, why, isMissing }: Refusal, transport: string): Problem {
  const path = key.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  if (isMissing) return { path, message: `is needed on ${transport}: ${why}` };
  const refused = `cannot be honoured on ${transport}: ${why}.`;
  if (path[0] === 'turns')
    return { path, message: `${refused} Remove it, or leave this scenario out with --tag` };
  const override = path.reduceRight((inner, step) => `{ ${step}: ${inner} }`, 'null');
  return { path, message: `${refused} To settle it, add transports: { ${transport}: ${override} }` };
}

function scriptProblems({ llm, turns }: Scenario): Problem[] {
  return [
    ...(llm === 'own' ? [] : under(['llm'], ruleProblems(llm))),
    ...turns.flatMap((line, index) => under(['turns', index], mishearProblems(line, sentText(line)))),
  ];
}

function voiceProblems({ caller, tts, turns }: Scenario): Problem[] {
  const known: readonly string[] = VOICES;
  return [
    { path: ['caller', 'voice'], voice: caller.voice },
    { path: ['tts', 'voice'], voice: tts === 'own' ? undefined : tts.voice },
    ...turns.map(({ voice }, index) => ({ path: ['turns', index, 'voice'], voice })),
  ].flatMap(({ path, voice }) =>
    voice === undefined || known.includes(voice)
      ? []
      : [{ path, message: `${voice} is not a voice: ${suggest(voice, known)}` }],
  );
}

function missingFiles(scenario: Scenario, dir: string, hosted: boolean): Problem[] {
  const used = withValueAt(
    { ...scenario, transports: undefined },
    ['agent', 'module'],
    hosted ? scenario.agent.module : undefined,
  );
  return fileKeys(used)
    .filter(({ path, file }) => path.at(-1) !== 'model' && !isFile(resolve(dir, file)))
    .map(({ path, file }) => ({
      path: path[0] === 'turns' && path.at(-1) === 'file' ? path.slice(0, -1) : path,
      message: `names ${file}, but there is no such file: check the path, which is relative to the scenario's file`,
    }));
}

function missingVariables({ required_env }: Scenario): Problem[] {
  const missing = required_env.filter((name) => !process.env[name]);
  if (missing.length === 0) return [];
  return [
    {
      path: ['required_env'],
      message: `names ${missing.join(', ')}, not set here: set it in the environment`,
    },
  ];
}
