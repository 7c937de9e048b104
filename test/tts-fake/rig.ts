import { afterAll, vi } from 'vitest';
import { scratchFolder } from '../pcm/rig.ts';

/** Gives the test file an empty cache, so that it hears today's code and not an earlier run's. */
export function emptyCache(): string {
  const folder = scratchFolder();
  vi.stubEnv('AUDIOSIM_CACHE_DIR', folder);
  afterAll(() => vi.unstubAllEnvs());
  return folder;
}

/** The lengths of the runs of at least `minLength` samples that stay within `amplitude` of zero. */
export function quietRuns(pcm: Int16Array, amplitude: number, minLength: number): number[] {
  const runs = [0];
  for (const sample of pcm) {
    if (Math.abs(sample) <= amplitude) runs[runs.length - 1]!++;
    else if (runs.at(-1) !== 0) runs.push(0);
  }
  return runs.filter((length) => length >= minLength);
}
