import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { attempt } from '../errors/errors.ts';

/** A relative path that reads the same on every system. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).split(sep).join('/') || '.';
}

/** The nearest folder at or above `dir` that holds a package.json. */
export function packageRootOf(dir: string): string | undefined {
  if (existsSync(join(dir, 'package.json'))) return dir;
  return dirname(dir) === dir ? undefined : packageRootOf(dirname(dir));
}

export function isFile(path: string): boolean {
  return attempt(() => statSync(path).isFile()) ?? false;
}
