import type { Command } from 'commander';

export function registerMerge(program: Command): void {
  program
    .command('merge')
    .description('join the shards of a run')
    .argument('<runs...>', 'the files written by run --shard I/N --output, in any order')
    .requiredOption('--output <file>', 'the whole run to write')
    .option('--json', 'print what was written as JSON')
    .action(async (runs: string[], flags: { output: string; json?: boolean }) =>
      (await import('./merge.ts')).merge(runs, flags),
    );
}
