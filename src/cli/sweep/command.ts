import type { Command } from 'commander';
import { repeatable } from '../flags.ts';
import { withSearchFlags } from '../search-flags.ts';
import type { SweepFlags } from './sweep.ts';

export function registerSweep(program: Command): void {
  const command = program
    .command('sweep')
    .description('try a range of settings, and recommend the quickest at which every case holds')
    .requiredOption('--vary <key=values>', 'FROM..TO:STEP or a,b,c; can be repeated', repeatable)
    .option('--html <file>', 'write the chart and the table as one HTML file');
  withSearchFlags(command)
    .addHelpText('after', '\nExample:\n  audiosim sweep --vary endpointing.min_delay=300ms..1.5s:200ms')
    .action(async (paths: string[], flags: SweepFlags) => {
      process.exitCode = await (await import('./sweep.ts')).runSweep(paths, flags);
    });
}
