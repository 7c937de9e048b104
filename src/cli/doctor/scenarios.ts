import { existsSync } from 'node:fs';
import { loadCheckedCases } from '../../call/load.ts';
import { AudiosimError } from '../../errors/errors.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import { loadCases } from '../../scenario/load.ts';
import { plural } from '../../text/amounts.ts';
import { chosenTransport } from '../../transports/default.ts';
import { TRANSPORT_NAMES } from '../../transports/table.ts';
import type { Diagnosis } from './diagnosis.ts';

const ABOUT_VARIABLES = /\brequired_env names /;

/** `cases` are those that could be read, even if they could not run here. */
export function checkScenarios(
  paths: readonly string[],
  named: string | undefined,
): { cases: Case[]; found: Diagnosis[] } {
  const name = 'scenarios';
  const chosen = chosenTransport(named);
  if (paths.length === 0 && !existsSync('scenarios')) {
    const fix = 'start a suite with "audiosim init", or name the scenarios\' folder';
    return {
      cases: [],
      found: [{ name, status: 'warning', detail: 'there is no scenarios/ folder here', fix }],
    };
  }
  const { cases } = attempt(() => loadCases(paths, { ...chosen, transports: TRANSPORT_NAMES }));
  const faults = attempt(() => loadCheckedCases(paths, chosen)).faults.filter(
    (fault) => cases.length === 0 || !ABOUT_VARIABLES.test(fault),
  );
  const files = new Set(cases.map(({ file }) => file)).size;
  const sound: Diagnosis = {
    name,
    status: 'ok',
    detail: `${plural(cases.length, 'case')} in ${plural(files, 'file')}`,
  };
  return {
    cases,
    found: [
      ...(faults.length > 0 ? faults.map((fault) => problemFrom(name, 'config', fault)) : [sound]),
      ...checkVariables(cases),
    ],
  };
}

/** An error of ours ends in its fix: a second sentence, or else what follows the last colon outside brackets and quotes. */
export function problemFrom(name: string, errorClass: AudiosimError['class'], message: string): Diagnosis {
  const masked = message.replace(/\([^)]*\)|\{.*\}|"[^"]*"/g, (quoted) => '_'.repeat(quoted.length));
  const at = /\. [A-Z]/.exec(masked)?.index ?? masked.lastIndexOf(': ');
  const [detail, fix] =
    at < 0 ? [message, 'edit the file at that place'] : [message.slice(0, at), message.slice(at + 2)];
  return { name, status: 'problem', class: errorClass, detail, fix };
}

function checkVariables(cases: readonly Case[]): Diagnosis[] {
  const name = 'variables';
  const required = [...new Set(cases.flatMap((testCase) => scenarioOf(testCase).required_env))];
  const missing = required.filter((each) => !process.env[each]);
  if (missing.length === 0)
    return required.length > 0 ? [{ name, status: 'ok', detail: `set: ${required.join(', ')}` }] : [];
  const detail = `required_env names ${missing.join(', ')}, not set here`;
  return [
    { name, status: 'problem', class: 'config', detail, fix: `set ${missing.join(', ')} in the environment` },
  ];
}

function attempt(load: () => Case[]): { cases: Case[]; faults: string[] } {
  try {
    return { cases: load(), faults: [] };
  } catch (error) {
    if (error instanceof AudiosimError) return { cases: [], faults: error.message.split('\n') };
    throw error;
  }
}
