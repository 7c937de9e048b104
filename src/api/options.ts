import { resolve } from 'node:path';
import type { CaseResult } from '../artifact/run.ts';
import { checkedCasesFrom, loadCheckedCases } from '../call/load.ts';
import type { Agent } from '../contracts/agent.ts';
import { configError } from '../errors/errors.ts';
import { type Case, scenarioOf } from '../scenario/case.ts';
import { suggest } from '../scenario/schema/values.ts';
import type { RepeatOptions } from '../suite/repeat.ts';
import { chosenTransport } from '../transports/default.ts';

export interface ScenarioOptions {
  /** Takes the place of the scenario's agent. It runs in this process, and no global is replaced. */
  readonly agent?: Agent;
  /** Default: `loopback`, unless only another transport can reach the agent, which is refused. */
  readonly transport?: string;
  readonly clock?: 'wall';
  readonly seed?: number;
  /** Overrides by dotted key, such as `{ 'endpointing.min_delay': '800ms' }`. */
  readonly set?: Readonly<Record<string, unknown>>;
  /** Part of a case's id. Of a list, any one will do. */
  readonly filter?: string | readonly string[];
  /** A case runs if it has any of these. */
  readonly tags?: readonly string[];
  /** With `llm: own`, asks the real model and keeps its replies. */
  readonly record?: boolean;
  /** Makes each call this many times, on successive seeds, and judges it by `min_pass_rate`. */
  readonly repeat?: number;
  /** How many processes make calls at once. Default: 1. */
  readonly workers?: number;
  /** A folder to write each call to, as a WAV. */
  readonly audio?: string;
  /** What paths are relative to, those in a scenario given as an object too. Default: the working directory. */
  readonly cwd?: string;
  /** Ends the calls in flight. The promise then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface SuiteOptions extends ScenarioOptions {
  /** Is given each result as it comes, in the order of the cases. */
  readonly onCase?: (result: CaseResult) => void;
}

const OPTIONS =
  'agent transport clock seed set filter tags record repeat workers audio cwd signal onCase'.split(' ');

export function runOptionsOf(options: ScenarioOptions): RepeatOptions {
  const { workers, repeat, clock, record, signal, audio, cwd = '.' } = options;
  return {
    workers,
    repeat,
    clock,
    record,
    signal,
    audioDir: audio === undefined ? undefined : resolve(cwd, audio),
  };
}

export function loadOne(
  source: unknown,
  options: ScenarioOptions,
  caller: 'runScenario' | 'run_scenario',
): Case {
  const cases = load(source, options);
  if (cases.length === 1) return cases[0]!;
  const ids = cases.slice(0, 5).map(({ id }) => `"${id}"`);
  const forMany = caller === 'runScenario' ? 'use runSuite' : 'let pytest collect the file';
  throw configError(
    `${caller} makes one call, but found ${cases.length} (${ids.join(', ')}): choose one with the option filter, or ${forMany}`,
  );
}

export function load(source: unknown, options: SuiteOptions): Case[] {
  checkOptions(options);
  const { transport, seed, filter, tags, agent } = options;
  const cwd = resolve(options.cwd ?? '.');
  const set = Object.entries(options.set ?? {})
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const selection = { ...chosenTransport(transport), seed, filter, tags, set, cwd, agent };
  const cases =
    typeof source === 'string' || Array.isArray(source)
      ? loadCheckedCases([source].flat() as string[], selection)
      : checkedCasesFrom(source, { ...selection, dir: cwd });
  if (agent && (options.record || cases.some((testCase) => scenarioOf(testCase).llm_latency !== undefined))) {
    const what = options.record ? 'record' : 'llm_latency';
    throw configError(`${what} needs agent.module: the requests of an inline agent are not intercepted`);
  }
  return cases;
}

function checkOptions(options: SuiteOptions): void {
  const { agent, clock, seed, set } = options;
  const stray = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (stray) throw configError(`${stray} is not an option: ${suggest(stray, OPTIONS)}`);
  if (agent !== undefined && typeof agent?.start !== 'function') {
    throw configError(
      'the option agent takes what defineAgent returns; name a file with agent.module in the scenario',
    );
  }
  if (clock !== undefined && clock !== 'wall') throw configError("the option clock can only be 'wall'");
  if (seed !== undefined && !Number.isSafeInteger(seed))
    throw configError('the option seed must be a whole number');
  if (set !== undefined && (typeof set !== 'object' || Array.isArray(set))) {
    throw configError("the option set takes an object, such as { 'stt.latency': '100ms' }");
  }
}
