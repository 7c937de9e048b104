import { join } from 'node:path';
import type { StoredRun } from '../../artifact/run.ts';
import { Spool } from '../../artifact/spool.ts';
import { runAsJson } from '../../artifact/write-run.ts';
import { loadCheckedCases } from '../../call/load.ts';
import { configError } from '../../errors/errors.ts';
import { PACKAGE_ROOT } from '../../files/package.ts';
import { writeWhole } from '../../files/write.ts';
import { framesAsJsonLines } from '../../report/frames.ts';
import { renderCase } from '../../report/terminal/case.ts';
import { renderSummary } from '../../report/terminal/summary.ts';
import { streamSuite } from '../../suite/run.ts';
import { EXIT, statusOfCase, worst } from '../exit.ts';
import { selectionOf } from '../flags.ts';
import { untilInterrupted } from '../interrupt.ts';
import { printChunks, printLine, terminalStyle } from '../output.ts';
import { commandToRepeat } from './again.ts';
import type { RunFlags } from './command.ts';

/** In a longer run a passing case takes one line. */
const MAX_CASES_IN_FULL = 12;

export async function run(paths: readonly string[], flags: RunFlags): Promise<number> {
  if (flags.demo && paths.length > 0)
    throw configError('--demo runs its own scenarios: leave out the paths, or the flag');
  const cases = loadCheckedCases(flags.demo ? [join(PACKAGE_ROOT, 'scenarios')] : paths, selectionOf(flags));
  const byId = new Map(cases.map((testCase) => [testCase.id, testCase]));
  const screen = terminalStyle();
  const verbose = flags.verbose ?? cases.length <= MAX_CASES_IN_FULL;
  const spool = new Spool();
  let status: number = EXIT.held;

  return untilInterrupted(async (signal) => {
    try {
      const header = await streamSuite(cases, {
        ...flags,
        audioDir: flags.audio,
        signal,
        onCase({ result, logs }) {
          if (flags.output ?? flags.frames ?? flags.json) spool.add(result);
          status = worst(status, statusOfCase(result));
          if (flags.json) return;
          const again = commandToRepeat(byId.get(result.id)!, result.seed, flags);
          process.stdout.write(renderCase(result, { ...screen, logs, again, verbose }));
        },
      });
      const stored: StoredRun = { ...header, cases: spool };
      if (!flags.json) printLine(`${verbose ? '' : '\n'}${renderSummary(header, screen)}`);
      if (flags.output !== undefined) writeWhole(flags.output, runAsJson(stored));
      if (flags.frames !== undefined) writeWhole(flags.frames, framesAsJsonLines(stored));
      if (flags.json) await printChunks(runAsJson(stored));
      return signal.aborted ? EXIT.interrupted : status;
    } finally {
      spool.close();
    }
  });
}
