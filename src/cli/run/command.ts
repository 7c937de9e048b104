import { type Command, Option } from 'commander';
import { type SelectionFlags, wholeNumber, withSelectionFlags } from '../flags.ts';

export interface RunFlags extends SelectionFlags {
  readonly output?: string;
  readonly json?: boolean;
  readonly audio?: string;
  readonly frames?: string;
  readonly demo?: boolean;
  readonly clock?: 'wall';
  readonly record?: boolean;
  readonly repeat?: number;
  readonly workers?: number;
  readonly verbose?: boolean;
}

export function registerRun(program: Command): void {
  withSelectionFlags(program.command('run'))
    .description('make the calls in scenario files, and check what the agent heard')
    .argument('[paths...]', 'scenario files or folders (default: scenarios/)')
    .option('--demo', 'run the scenarios that come with audiosim')
    .addOption(new Option('--clock <clock>', 'run a loopback call in real time').choices(['wall']))
    .option('--record', 'with llm: own, call the real model and keep its replies')
    .option('--repeat <n>', 'make each call n times and hold it to min_pass_rate', wholeNumber(1, 1000))
    .option('--workers <n>', 'how many processes make calls at once', wholeNumber(1, 256))
    .option('--output <file>', 'write the run as JSON')
    .option('--audio <dir>', 'write each call as a WAV: the caller left, the agent right')
    .option('--frames <file>', 'write every frame as JSON Lines')
    .option('--verbose', 'show the turns of passing cases in a long run too')
    .option('--json', 'print the run as JSON, and nothing else')
    .action(async (paths: string[], flags: RunFlags) => {
      process.exitCode = await (await import('./run.ts')).run(paths, flags);
    });
}
