import type { Command } from 'commander';
import { repeatable, wholeNumber } from '../flags.ts';
import { withSearchFlags } from '../search-flags.ts';
import type { HuntFlags } from './hunt.ts';

export function registerHunt(program: Command): void {
  const command = program
    .command('hunt')
    .description('vary passing scenarios as real calls vary, and write each failure as a scenario')
    .option('--max-cases <n>', 'stop after this many calls', wholeNumber(1, 1_000_000), 300)
    .option('--max-time <duration>', 'stop after this long, as in 5min')
    .option('--only <kind>', 'pause, mishear, barge_in, late, line or tool; can be repeated', repeatable)
    .option(
      '--bound <name=value>',
      'move a limit: pause, dictation_pause, late, delay, tool, snr_db, loss or at_once; can be repeated',
      repeatable,
    )
    .option('--harmless <tool>', 'a tool that a wrong value may reach; can be repeated', repeatable)
    .option('--output <dir>', 'where to write the scenarios', 'findings');
  withSearchFlags(command).action(async (paths: string[], flags: HuntFlags) => {
    process.exitCode = await (await import('./hunt.ts')).runHunt(paths, flags);
  });
}
