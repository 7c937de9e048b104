import { type Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber, withSelectionFlags } from '../flags.ts';
import { withReportFlags } from '../report/flags.ts';
import type { RunFlags } from './flags.ts';

export function registerRun(program: Command): void {
  const command = withSelectionFlags(program.command('run'))
    .description('make the calls in scenario files, and check what the agent heard')
    .argument('[paths...]', 'scenario files or folders (default: scenarios/)')
    .option('--demo', 'run the scenarios that come with audiosim')
    .addOption(new Option('--clock <clock>', 'run a loopback call in real time').choices(['wall']))
    .option('--record', 'with llm: own, call the real model and keep its replies')
    .option('--repeat <n>', 'make each call n times and hold it to min_pass_rate', wholeNumber(1, 1000))
    .option('--workers <n>', 'how many processes make calls at once', wholeNumber(1, 256))
    .option('--shard <i/n>', 'make only the i-th of n shares of the calls, for merge to join', shardOf)
    .option('--watch', 'run again whenever a scenario, or a file that it uses, changes')
    .option('--output <file>', 'write the run as JSON')
    .option('--audio <dir>', 'write each call as a WAV: the caller left, the agent right')
    .option('--frames <file>', 'write every frame as JSON Lines');
  withReportFlags(command).action(async (paths: string[], flags: RunFlags) => {
    process.exitCode = await (await import('./run.ts')).run(paths, flags);
  });
}

function shardOf(value: string): RunFlags['shard'] {
  const [, index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(value)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be I/N with I from 1 to N, such as 2/3.');
}
