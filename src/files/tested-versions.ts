import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from './package.ts';

/** The releases of each SDK that the conformance suite passes on, oldest first. Python reads the file too. */
export const TESTED_VERSIONS = JSON.parse(
  readFileSync(join(PACKAGE_ROOT, 'python/audiosim/versions.json'), 'utf8'),
) as Readonly<Record<string, readonly string[]>>;

export const oldestTested = (sdk: string): string => TESTED_VERSIONS[sdk]![0]!;
export const newestTested = (sdk: string): string => TESTED_VERSIONS[sdk]!.at(-1)!;
export const isTested = (sdk: string, version: string): boolean => TESTED_VERSIONS[sdk]!.includes(version);

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

/** One line about the packages that are at another release, if there are any. */
export function describeUntested(packages: Readonly<Record<string, string>>): string | undefined {
  const untested = Object.entries(packages)
    .filter(([name, version]) => Object.hasOwn(TESTED_VERSIONS, name) && !isTested(name, version))
    .map(([name, version]) => `${name} ${version} (tested: ${testedNear(name, version)})`);
  return untested.length > 0 ? `audiosim is not tested with ${untested.join(', ')}` : undefined;
}

/** The next tested release from this one up, or else the newest. */
export function testedNear(sdk: string, version: string): string {
  return TESTED_VERSIONS[sdk]!.find((tested) => !isOlder(tested, version)) ?? newestTested(sdk);
}
