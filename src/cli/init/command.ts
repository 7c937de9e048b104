import { type Command, Option } from 'commander';
import { repeatable } from '../flags.ts';
import type { InitFlags } from './init.ts';

export function registerInit(program: Command): void {
  program
    .command('init')
    .description("write a first suite from this project's agent")
    .argument('[dir]', "the project's folder", '.')
    .option('--entry <file>', 'the file that you deploy (default: the one that init finds)')
    .option('--set <key=value>', 'a scenario key that the agent needs; can be repeated', repeatable)
    .addOption(
      new Option('--module', 'write a sample module, though the project has an agent').conflicts([
        'entry',
        'set',
      ]),
    )
    .option('--json', 'print what was written as JSON')
    .action(async (dir: string, flags: InitFlags) => {
      process.exitCode = await (await import('./init.ts')).init(dir, flags);
    });
}
