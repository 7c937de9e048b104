import { baselineAsJson, baselineOf } from '../../artifact/baseline.ts';
import { readRun } from '../../artifact/read.ts';
import { configError } from '../../errors/errors.ts';
import { writeWhole } from '../../files/write.ts';
import { plural } from '../../text/amounts.ts';
import { printJson, printLine } from '../output.ts';
import { refuseToReplace } from './stored-cases.ts';

export function saveBaseline(runFile: string, { output, json }: { output: string; json?: boolean }): void {
  const { cases, summary, partial } = readRun(runFile);
  if (partial?.includes('interrupted'))
    throw configError(`${runFile}  was interrupted, so it lacks cases: make the run again`);
  refuseToReplace(runFile, output);
  writeWhole(output, baselineAsJson(baselineOf(cases)));
  if (json) return printJson({ written: output, cases: cases.length });
  const unsound = summary.failed + summary.errored;
  printLine(
    `Wrote ${output}: ${plural(cases.length, 'case')}${unsound > 0 ? `, of which ${unsound} did not pass` : ''}`,
  );
}
