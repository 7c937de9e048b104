import { type Command, Option } from 'commander';
import { repeatable, wholeNumber, withSelectionFlags } from '../flags.ts';
import type { DebugFlags, StartFlags, SayFlags } from './debug.ts';

const work = () => import('./debug.ts');

export function registerDebug(program: Command): void {
  const debug = program.command('debug').description('talk to an agent one turn at a time');
  const command = (name: string, description: string) =>
    debug.command(name).description(description).option('--json', 'print the result as JSON');
  const exitWith = (status: number) => void (process.exitCode = status);

  withSelectionFlags(command('start', 'open a call in the background'))
    .argument('[path]', 'an entry file or module, or a scenario whose agent and settings to use')
    .addOption(new Option('--clock <clock>', 'run a loopback call in real time').choices(['wall']))
    .option('--text', 'type to the agent; this proves nothing about its hearing')
    .option('--idle <duration>', 'end the session after this long unused', '30min')
    .action(async (path: string | undefined, flags: StartFlags) =>
      exitWith(await (await work()).start(path, flags)),
    );

  command('say', 'speak a line, and show what the agent heard and did')
    .argument('<text>', 'may hold pauses, as in "four one five [pause 900ms] two"')
    .option('--mishear <from=to>', 'make the recogniser mishear; can be repeated', repeatable)
    .option('--interrupt <text>', 'speak this over the reply')
    .option('--after <duration>', 'how far into the reply to interrupt (default: 500ms)')
    .option('--logs', "show the agent's output under the turn")
    .action(async (text: string, flags: SayFlags) => exitWith(await (await work()).say(text, flags)));

  const simple = {
    history: 'show what the LLM saw',
    events: 'show the session events',
    logs: "show the agent's output, by turn",
    status: 'show whether a session is open, and how it is set up',
    restart: 'begin a new call with the code and settings as they are now',
    stop: 'hang up and end the session',
  } as const;
  for (const name of Object.keys(simple) as (keyof typeof simple)[]) {
    const added = command(name, simple[name]).action(async (flags: DebugFlags) =>
      exitWith(await (await work())[name](flags)),
    );
    if (name === 'events' || name === 'logs')
      added.option('--turn <n>', 'only this turn; 0 is the start', wholeNumber(0));
  }

  command('save', 'write the conversation as a scenario')
    .argument('[file]', 'the scenario file to write')
    .option('--output <file>', 'the same, as a flag')
    .action(async (file: string | undefined, flags: DebugFlags & { output?: string }) =>
      exitWith(await (await work()).save(file ?? flags.output, flags)),
    );
}
