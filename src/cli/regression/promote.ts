import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readRun } from '../../artifact/read.ts';
import type { CaseResult } from '../../artifact/run.ts';
import { configError } from '../../errors/errors.ts';
import { copyReplies } from '../../regression/copy-replies.ts';
import { whereabouts } from '../../regression/project.ts';
import { promote } from '../../regression/promote.ts';
import { describeFailures } from '../../report/wording/checks.ts';
import { fileKeys } from '../../scenario/file-keys.ts';
import { remarksOnMove } from '../../scenario/move-commands.ts';
import { movedTo, writeScenarioFile } from '../../scenario/write.ts';
import { plural } from '../../text/amounts.ts';
import { printJson, printLine } from '../output.ts';
import { shellWord } from '../shell-word.ts';
import { chosenCases, missingFile, refuseToReplace, someIds, type StoredCaseFlags } from './stored-cases.ts';

export function promoteRun(runFile: string, flags: StoredCaseFlags & { output: string }): void {
  const { output } = flags;
  const { cases } = readRun(runFile);
  const bySource = new Map(cases.map((result) => [result.source, result]));
  const sources = [...bySource.values()].map((result) => whereabouts(result, runFile, flags.project).file);
  refuseToReplace(runFile, output);
  if (sources.includes(resolve(output)) && existsSync(output))
    throw configError(
      `${output}  holds scenarios of this run, which would be lost: give --output another name`,
    );

  const results = worthPromoting(
    chosenCases(cases, runFile, flags.filter),
    runFile,
    flags.filter !== undefined,
  );
  const promoted = results.map((result) => {
    const { scenario, remarks } = promote(result);
    const labelled = results.length > 1 ? { ...scenario, label: result.id } : scenario;
    const where = whereabouts(result, runFile, flags.project);
    // Without the project, the paths that are written would lead nowhere.
    const isLost = flags.project === undefined && where.file !== undefined && !existsSync(where.file);
    const missing = isLost && fileKeys(scenario).find(({ file }) => !existsSync(resolve(where.dir, file)));
    if (missing) throw missingFile(runFile, result.id, missing.file);
    const onMove = remarksOnMove(scenario, where.dir, dirname(output));
    return {
      result,
      where,
      remarks: [...remarks, ...onMove],
      scenario: movedTo(output, labelled, where.dir),
    };
  });

  const comments = promoted.flatMap(({ result, remarks }) => [
    `From ${result.id}, on ${result.transport}.`,
    ...[...describeFailures(result), ...remarks].map((line) => `  ${line}`),
  ]);
  const scenarios = promoted.map(({ scenario }) => scenario);
  writeScenarioFile(output, scenarios.length > 1 ? { scenarios } : scenarios[0]!, comments);

  for (const { result, where } of promoted) copyReplies(result, where, output);

  const remarks = [...new Set(promoted.flatMap((each) => each.remarks))];
  if (flags.json) return printJson({ written: output, cases: results.map(({ id }) => id), remarks });
  printLine(
    [
      `Wrote ${output}: ${plural(results.length, 'scenario')}`,
      ...remarks,
      `Next: audiosim run ${shellWord(output)}`,
    ].join('\n'),
  );
}

/** The failures; else what was asked for by name, the known failures, or the only case. */
function worthPromoting(cases: CaseResult[], runFile: string, byName: boolean): CaseResult[] {
  const failed = cases.filter(({ status }) => status === 'failed' || status === 'errored');
  const known = cases.filter(({ status }) => status === 'known_failure');
  if (failed.length > 0) return failed;
  if (byName || cases.length === 1) return cases;
  if (known.length > 0) return known;
  throw configError(`${runFile}  has no failed case: choose one with --filter. It has:${someIds(cases)}`);
}
