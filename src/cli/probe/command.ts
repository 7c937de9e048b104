import type { Command } from 'commander';
import { repeatable } from '../flags.ts';
import { withSearchFlags } from '../search-flags.ts';
import type { ProbeFlags } from './probe.ts';

export function registerProbe(program: Command): void {
  const command = program
    .command('probe')
    .description('run a suite against candidate stacks, and rank them')
    .option('--agent <file>', 'an agent module to try; can be repeated', repeatable)
    .option('--candidate <name:key=value>', 'a setting of a named candidate; can be repeated', repeatable)
    .option('--candidates <file>', 'a YAML file of named sets of settings')
    .option('--output <file>', "write the suite with the winner's settings");
  withSearchFlags(command).action(async (paths: string[], flags: ProbeFlags) => {
    process.exitCode = await (await import('./probe.ts')).runProbe(paths, flags);
  });
}
