import { toMs } from '../clock/samples.ts';
import { configError } from '../errors/errors.ts';
import { readDuration } from '../scenario/duration.ts';

export const DEFAULT_WATCHDOG_MS = 30_000;

/** A library's first import may have to compile all of it, on a cold disk. */
export const IMPORT_LIMIT_MS = 300_000;

export const RAISE_LIMIT = 'If it is only slow, raise AUDIOSIM_WATCHDOG';

export function watchdogLimitMs(): number {
  const written = process.env.AUDIOSIM_WATCHDOG;
  if (!written) return DEFAULT_WATCHDOG_MS;
  const limit = readDuration(written);
  if (typeof limit === 'string') throw configError(`AUDIOSIM_WATCHDOG ${limit}`);
  return toMs(limit);
}
