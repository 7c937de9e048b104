import { destinationsOf } from '../../src/cli/report/destinations.ts';
import type { RunFlags } from '../../src/cli/run/flags.ts';
import { type RunRequest, runOnce } from '../../src/cli/run/once.ts';

/** `audiosim run` in this process, less the terminal's report. Resolves to the exit status. */
export function runHere(paths: string[], flags: Partial<RunFlags>, onCase?: RunRequest['onCase']) {
  const destinations = destinationsOf(flags, 'always').filter(({ file }) => file !== undefined);
  const { signal } = new AbortController();
  return runOnce({ paths, flags: { transport: 'loopback', ...flags }, destinations, signal, onCase });
}
