import type { Command } from 'commander';
import { type SelectionFlags, wholeNumber, withSelectionFlags } from './flags.ts';

export interface SearchFlags extends SelectionFlags {
  readonly workers?: number;
  readonly json?: boolean;
}

/** What `sweep`, `hunt` and `probe` all take. */
export function withSearchFlags(command: Command): Command {
  return withSelectionFlags(command)
    .argument('[paths...]', "scenario files or folders, or an agent's file (default: scenarios/)")
    .option('--workers <n>', 'how many processes make calls at once', wholeNumber(1, 256))
    .option('--json', 'print the result as JSON, and nothing else');
}
