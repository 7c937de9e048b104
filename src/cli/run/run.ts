import { join } from 'node:path';
import { configError } from '../../errors/errors.ts';
import { PACKAGE_ROOT } from '../../files/package.ts';
import { untilInterrupted } from '../interrupt.ts';
import { destinationsOf } from '../report/destinations.ts';
import type { RunFlags } from './flags.ts';
import { runOnce } from './once.ts';

export async function run(named: readonly string[], flags: RunFlags): Promise<number> {
  if (flags.demo && named.length > 0)
    throw configError('--demo runs its own scenarios: leave out the paths, or the flag');
  const paths = flags.demo ? [join(PACKAGE_ROOT, 'scenarios')] : named;
  const destinations = destinationsOf(flags, 'always');
  const work = flags.watch ? (await import('./watch.ts')).watch : runOnce;
  return untilInterrupted((signal) => work({ paths, flags, destinations, signal }));
}
