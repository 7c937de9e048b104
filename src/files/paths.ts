import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { attempt } from '../errors/errors.ts';

/** A relative path that reads the same on every system. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).split(sep).join('/') || '.';
}

/** The nearest folder at or above `dir` that holds a package.json. */
export function packageRootOf(dir: string): string | undefined {
  return foldersUpFrom(dir).find((folder) => existsSync(join(folder, 'package.json')));
}

/** `dir` and every folder above it, nearest first. */
export function foldersUpFrom(dir: string): string[] {
  return dirname(dir) === dir ? [dir] : [dir, ...foldersUpFrom(dirname(dir))];
}

export function isFile(path: string): boolean {
  return attempt(() => statSync(path).isFile()) ?? false;
}
