import { Command, CommanderError } from 'commander';
import { VERSION } from '../files/package.ts';
import { COMMANDS } from './commands.ts';
import { EXIT, reportError } from './exit.ts';

const program = new Command('audiosim')
  .description('Tests how a voice agent hears: real audio in, heard against sent out.')
  .version(VERSION)
  .exitOverride()
  .showSuggestionAfterError()
  .addHelpText(
    'after',
    '\nExit status: 0 all held; 1 a check failed or a regression was found;\n' +
      '2 a wrong command, scenario or setting; 3 the call could not be made or the agent crashed.',
  );
for (const register of COMMANDS) register(program);

// A reader such as `head` may leave early. The run goes on, so that its files and exit status are right.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = EXIT.couldNotRun;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.held : EXIT.misuse;
  else process.exitCode = reportError(error, { json: process.argv.includes('--json') });
}
