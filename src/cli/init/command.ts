import type { Command } from 'commander';

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('start a suite in this project')
    .argument('[dir]', "the project's folder", '.')
    .option('--json', 'print what was written as JSON')
    .action(async (dir: string, flags: { json?: boolean }) => (await import('./init.ts')).init(dir, flags));
}
