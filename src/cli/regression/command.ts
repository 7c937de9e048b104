import type { Command } from 'commander';
import { FILTER_FLAG } from '../flags.ts';
import type { StoredCaseFlags } from './stored-cases.ts';

export const TOLERANCE_FLAG = [
  '--tolerance <duration>',
  'how far a turn may move (default: 50ms; more on the wall clock)',
] as const;

function withStoredCaseFlags(command: Command): Command {
  return command
    .argument('<run>', 'a file written by run --output')
    .option(...FILTER_FLAG)
    .option('--project <dir>', "the folder that the run's paths are relative to, if it is not found")
    .option('--json', 'print the result as JSON');
}

export function registerRegression(program: Command): void {
  program
    .command('baseline')
    .description('keep what a run heard and did, for later runs to be held to')
    .argument('<run>', 'a file written by run --output')
    .requiredOption('--output <file>', 'the baseline to write')
    .option('--json', 'print what was written as JSON')
    .action(async (run: string, flags: { output: string; json?: boolean }) =>
      (await import('./baseline.ts')).saveBaseline(run, flags),
    );

  program
    .command('compare')
    .description('list how a run differs from a baseline')
    .argument('<baseline>', 'a baseline, or an earlier run')
    .argument('<run>')
    .option(...TOLERANCE_FLAG)
    .option('--json', 'print the findings as JSON')
    .action(async (baseline: string, run: string, flags: { tolerance?: string; json?: boolean }) => {
      process.exitCode = (await import('./compare.ts')).compareFiles(baseline, run, flags);
    });

  withStoredCaseFlags(program.command('replay'))
    .description('make the calls of a run again, and show where they first differ')
    .action(async (run: string, flags: StoredCaseFlags) => {
      process.exitCode = await (await import('./replay.ts')).replay(run, flags);
    });

  withStoredCaseFlags(program.command('promote').alias('promote-to-regression'))
    .description("turn a run's failures into a scenario file")
    .requiredOption('--output <file>', 'the scenario file to write')
    .action(async (run: string, flags: StoredCaseFlags & { output: string }) =>
      (await import('./promote.ts')).promoteRun(run, flags),
    );
}
