import { accessSync, constants, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { configError } from '../errors/errors.ts';
import { explainFileError } from './explain.ts';

/** Throws now what `writeWhole` would throw later, as far as that can be known. It leaves nothing behind. */
export function checkWritable(path: string, shownAs = path): void {
  const refuse = (why: string) => configError(`${shownAs}  cannot be written: ${why}`);
  if (path === '') throw configError('the name of an output file is empty: name a file');
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[\\/]$/.test(path)) throw refuse('it is a folder; name a file');
    if (existing && !existing.isFile()) return accessSync(path, constants.W_OK);
    let folder = dirname(resolve(path));
    while (!statSync(folder, { throwIfNoEntry: false }) && dirname(folder) !== folder)
      folder = dirname(folder);
    // Permission bits do not tell the whole story, so try it.
    rmdirSync(mkdtempSync(join(folder, '.audiosim-')));
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? refuse(explainFileError(error)) : error;
  }
}
