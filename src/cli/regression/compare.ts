import { readBaseline } from '../../artifact/read.ts';
import { toMs } from '../../clock/samples.ts';
import { configError } from '../../errors/errors.ts';
import { compare, hasRegression } from '../../regression/compare.ts';
import { renderComparison } from '../../report/terminal/comparison.ts';
import { readDuration } from '../../scenario/duration.ts';
import { EXIT } from '../exit.ts';
import { printJson, printLine, terminalStyle } from '../output.ts';

export function compareFiles(
  baselineFile: string,
  runFile: string,
  flags: { tolerance?: string; json?: boolean },
): number {
  const toleranceMs = toleranceMsOf(flags.tolerance);
  const comparison = compare(readBaseline(baselineFile), readBaseline(runFile), { toleranceMs });
  if (flags.json) printJson(comparison);
  else printLine(renderComparison(comparison, terminalStyle()));
  return hasRegression(comparison) ? EXIT.failed : EXIT.held;
}

export function toleranceMsOf(flag: string | undefined): number | undefined {
  if (flag === undefined) return undefined;
  const tolerance = readDuration(flag);
  if (typeof tolerance === 'string') throw configError(`--tolerance ${tolerance}`);
  return toMs(tolerance);
}
