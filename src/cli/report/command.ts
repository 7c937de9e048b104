import type { Command } from 'commander';
import { type ReportFlags, withReportFlags } from './flags.ts';

export function registerReport(program: Command): void {
  withReportFlags(program.command('report'))
    .description('report a stored run, without making its calls again')
    .argument('<run>', 'a file written by run --output or merge')
    .action(async (run: string, flags: ReportFlags) => {
      process.exitCode = await (await import('./report.ts')).report(run, flags);
    });
}
