import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkedCasesFrom, loadCheckedCases } from '../call/load.ts';
import { configError } from '../errors/errors.ts';
import { agentKeyOf, isAgentFile } from '../scenario/agent-file.ts';
import type { Case } from '../scenario/case.ts';
import type { Mapping } from '../scenario/merge.ts';
import type { Saying, SessionOptions } from './protocol.ts';

/** Never spoken. It gives noise a level of speech to be measured against. */
const REFERENCE_LINE = 'Hello, I would like some help with my order.';
const USUAL_PATHS = ['scenarios', 'agent.sim.ts', 'agent_sim.py'];
const ABOUT_THE_SCRIPT = [
  'expect',
  'known_failure',
  'min_pass_rate',
  'instructions',
  'agent_expectations',
  'caller.facts',
  'caller.answers',
  'caller.max_turns',
  'caller.max_duration',
];

/** A case with the agent and the settings of the scenario at `path`, but none of its script. */
export function caseToDebug(options: SessionOptions): Case {
  const { cwd } = options;
  const path = options.path ?? USUAL_PATHS.find((usual) => existsSync(join(cwd, usual)));
  const isFile = path !== undefined && isAgentFile(path);
  const set = [
    ...(isFile ? [`agent.${agentKeyOf(path, cwd)}=${JSON.stringify(path)}`] : []),
    ...(options.set ?? []),
    ...ABOUT_THE_SCRIPT.map((key) => `${key}=null`),
    `turns=[{ say: "${REFERENCE_LINE}" }]`,
  ];
  const selection = { ...options, set };
  const [first] =
    path === undefined || isFile
      ? checkedCasesFrom(
          { name: 'debug', label: 'conversation' },
          { ...selection, dir: cwd, shownAs: 'debug start' },
        )
      : loadCheckedCases([path], selection);
  return first!;
}

/** What `say` asks for, as lines of a scenario. */
export function linesOf({ text, mishear = [], interrupt, after }: Saying, isTextMode: boolean): Mapping[] {
  if (isTextMode && (mishear.length > 0 || interrupt !== undefined || /\[\s*pause/i.test(text))) {
    throw configError(
      'pauses, --mishear and --interrupt need audio: stop this session, and start one without --text',
    );
  }
  if (after !== undefined && interrupt === undefined)
    throw configError('--after goes with --interrupt: add it');
  const line = { say: text, ...(mishear.length > 0 && { mishear: mishearingOf(mishear) }) };
  if (interrupt === undefined) return [line];
  return [line, { say: interrupt, start: { after: 'agent_speaking', by: after ?? '500ms' } }];
}

function mishearingOf(flags: readonly string[]): string | Mapping[] {
  if (flags.length === 1 && !flags[0]!.includes('=')) return flags[0]!;
  return flags.map((flag) => {
    const [, from, to] = /^([^=]+)=(.*)$/s.exec(flag) ?? [];
    if (from === undefined)
      throw configError(`--mishear ${flag}  needs both sides, as in --mishear fifteen=fifty`);
    return to ? { replace: from, with: to } : { drop: from };
  });
}
