import type { Command } from 'commander';
import { wholeNumber } from '../flags.ts';
import type { ServeFlags } from './serve.ts';

export function registerServe(program: Command): void {
  program
    .command('serve')
    .description("run the stand-ins for vendors' services, for an agent started by hand")
    .argument('[path]', 'a scenario whose llm rules and voice answer between runs')
    .option('--port <n>', 'the port on 127.0.0.1; 0 takes a free one', wholeNumber(0, 65_535), 8787)
    .option('--json', 'print the address and the variables as JSON')
    .action(async (path: string | undefined, flags: ServeFlags) =>
      (await import('./serve.ts')).serve(path, flags),
    );
}
