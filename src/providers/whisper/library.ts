import { createRequire } from 'node:module';
import { join } from 'node:path';
import { attempt } from '../../errors/errors.ts';
import { PACKAGE_ROOT } from '../../files/package.ts';

const LIBRARY = '@huggingface/transformers';

/** Reads on from what needs Whisper. */
export const NEEDS_LIBRARY = `needs a package: run npm install --save-dev ${LIBRARY}@^4.3.2`;

/** The entry of the user's copy, looked for from `dir`, from the working directory and beside audiosim. */
export function findLibrary(dir: string): string | undefined {
  return [dir, process.cwd(), PACKAGE_ROOT]
    .map((from) => attempt(() => createRequire(join(from, 'module.js')).resolve(LIBRARY)))
    .find(Boolean);
}
