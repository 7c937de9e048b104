import type { Command } from 'commander';
import type { DoctorFlags } from './doctor.ts';
import { DEFAULT_TRANSPORT } from '../../transports/default.ts';

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check this machine and the scenarios, and say how to fix what is wrong')
    .argument('[paths...]', 'scenario files or folders (default: scenarios/)')
    .option('--transport <name>', `the transport to check the scenarios for (default: ${DEFAULT_TRANSPORT})`)
    .option('--json', 'print the checks as JSON')
    .action(async (paths: string[], flags: DoctorFlags) => {
      process.exitCode = await (await import('./doctor.ts')).doctor(paths, flags);
    });
}
