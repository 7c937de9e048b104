import type { Path } from '../scenario/merge.ts';
import type { Problem } from '../scenario/problem.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import { findLibrary, NEEDS_LIBRARY } from '../providers/whisper/library.ts';
import { modelSource } from '../providers/whisper/model.ts';
import { findProgram } from '../providers/voice-command/files.ts';

/** What keeps `stt.model` or a voice's command from working here, and the keys that they cannot honour. */
export function realPartProblems(scenario: Scenario, dir: string): Problem[] {
  return [...modelProblems(scenario, dir), ...commandProblems(scenario, dir)];
}

function modelProblems({ stt, turns, caller }: Scenario, dir: string): Problem[] {
  if (stt === 'own' || stt.model === undefined) return [];
  const scripted: Path[] = [
    ...faultsIn(stt).map((key) => ['stt', key]),
    ...(stt.error_rate > 0 ? [['stt', 'error_rate']] : []),
    ...(stt.mishear.length > 0 ? [['stt', 'mishear']] : []),
    ...turns.flatMap((line, index) => [
      ...faultsIn(line.stt ?? {}).map((key) => ['turns', index, 'stt', key]),
      ...(['mishear', 'phantom', 'end_of_turn'] as const)
        .filter((key) => line[key] !== undefined)
        .map((key) => ['turns', index, key]),
    ]),
  ];
  const source = modelSource(stt.model, dir, caller.language);
  const messages = [
    ...(typeof source === 'string' ? [source] : []),
    ...(findLibrary(dir) === undefined ? [NEEDS_LIBRARY] : []),
  ];
  return [
    ...scripted.map((path) => ({
      path,
      message: 'needs the scripted recogniser, but stt.model names a real one: remove one of the two',
    })),
    ...messages.map((message) => ({ path: ['stt', 'model'], message })),
  ];
}

/** A real recogniser already does what `normal`, `0`, `false` and `interims: none` ask. */
function faultsIn(settings: NonNullable<Scenario['turns'][number]['stt']>): string[] {
  return (['late', 'finals', 'interims', 'stall', 'disconnect'] as const).filter((key) => {
    const value = settings[key];
    return value && value !== 'normal' && value !== 'none';
  });
}

function commandProblems({ caller, turns }: Scenario, dir: string): Problem[] {
  const [program] = caller.voiceCommand ?? [];
  if (program === undefined) return [];
  const rates: Path[] = [
    ...(caller.rate === 1 ? [] : [['caller', 'rate']]),
    ...turns.flatMap(({ rate = 1, voice }, index) => (rate === 1 || voice ? [] : [['turns', index, 'rate']])),
  ];
  const problems = rates.map((path) => ({
    path,
    message: "works only with a built-in voice: remove it, and set the speed in the voice's command",
  }));
  if (findProgram(program, dir) !== undefined) return problems;
  const where = /[\\/]/.test(program)
    ? "there is no such file: check the path, which is relative to the scenario's file"
    : `it is not on the PATH: install it, or write ./${program} for a file beside the scenario`;
  return [
    ...problems,
    { path: ['caller', 'voice', 'command'], message: `starts with ${program}, but ${where}` },
  ];
}
