import { Scrubber } from '../../artifact/scrub.ts';
import { withPreset } from '../../channel/presets.ts';
import { hang, type Screen, type Style, styled } from '../../report/terminal/layout.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import { fileKeys } from '../../scenario/file-keys.ts';
import { plural } from '../../text/amounts.ts';
import { chosenTransport } from '../../transports/default.ts';
import { livekit } from '../../transports/livekit/livekit.ts';
import { transportNamed } from '../../transports/table.ts';
import { statusOfError, worst } from '../exit.ts';
import { printJson, printLine, terminalStyle } from '../output.ts';
import type { Diagnosis } from './diagnosis.ts';
import { checkLiveKit } from './livekit.ts';
import { checkCache, checkNode, checkVoice, checkWebAudio } from './machine.ts';
import { checkPackages } from './packages.ts';
import { checkScenarios } from './scenarios.ts';

export interface DoctorFlags {
  readonly transport?: string;
  readonly json?: boolean;
}

const SIGNS: Record<Diagnosis['status'], [sign: string, style: Style]> = {
  ok: ['✓', 'green'],
  skipped: ['-', 'dim'],
  warning: ['!', 'yellow'],
  problem: ['✗', 'red'],
};

export async function doctor(
  paths: readonly string[],
  { transport: named, json }: DoctorFlags,
): Promise<number> {
  const { transport } = chosenTransport(named);
  transportNamed(transport);
  const { cases, found } = checkScenarios(paths, named);
  const diagnoses = [
    checkNode(),
    checkVoice(),
    checkCache(),
    await checkWebAudio({ isNeeded: cases.some(needsWebAudio) }),
    ...checkPackages(cases),
    ...found,
    await checkLiveKit({ isNeeded: transportNamed(transport) === livekit }),
  ];
  // People paste this into bug reports.
  const checks = new Scrubber(process.cwd()).data(diagnoses);
  const problems = checks.filter(({ status }) => status === 'problem');
  if (json) printJson({ ok: problems.length === 0, checks });
  else printLine(renderDiagnoses(checks, terminalStyle()));
  return worst(...problems.map((each) => statusOfError(each.class ?? 'infra')));
}

function needsWebAudio(testCase: Case): boolean {
  const scenario = scenarioOf(testCase);
  const isFiltered = [scenario.channel, scenario.channel.outbound ?? {}]
    .map(withPreset)
    .some(({ room, microphone }) =>
      [room, microphone].some((name) => typeof name === 'string' && name !== 'none'),
    );
  return isFiltered || fileKeys(scenario).some(({ file }) => /\.(mp3|flac|og[ga])$/i.test(file));
}

function renderDiagnoses(checks: readonly Diagnosis[], screen: Screen): string {
  const columns = Math.max(...checks.map(({ name }) => name.length)) + 2;
  const lines = checks.flatMap(({ name, status, detail, fix }) => {
    const [sign, style] = SIGNS[status];
    const head = [styled(`${sign} `, 'bold', style), styled(name.padEnd(columns))];
    return [
      ...hang(head, [status === 'ok' ? styled(detail) : styled(detail, style)], screen),
      ...(fix ? hang([styled(`${' '.repeat(columns + 2)}fix: `, 'bold')], [styled(fix)], screen) : []),
    ];
  });
  const count = (wanted: Diagnosis['status']) => checks.filter(({ status }) => status === wanted).length;
  const verdict = [count('problem') > 0 ? plural(count('problem'), 'problem') : 'No problem found'];
  if (count('warning') > 0) verdict.push(plural(count('warning'), 'warning'));
  return [...lines, '', verdict.join(', ')].join('\n');
}
