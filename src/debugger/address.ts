import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { infraError } from '../errors/errors.ts';
import { explainFileError } from '../files/explain.ts';
import { packageRootOf } from '../files/paths.ts';

/** A socket's path has room for about 100 bytes. */
const MAX_BASE_BYTES = 55;

/** The socket of this project's session, in a folder that only its owner can enter. */
export function sessionSocket(cwd: string): string {
  const uid = process.getuid?.();
  if (uid === undefined) throw infraError('the debugger needs Unix sockets: on Windows, run it in WSL');
  const base = Buffer.byteLength(tmpdir()) <= MAX_BASE_BYTES ? tmpdir() : '/tmp';
  const folder = join(base, `audiosim-debug-${uid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw infraError(`${folder}  cannot be made: ${explainFileError(error)}`);
  }
  const found = lstatSync(folder);
  if (!found.isDirectory() || found.uid !== uid || (found.mode & 0o077) !== 0) {
    throw infraError(
      `${folder}  is not a private folder of yours: remove it, or set TMPDIR to another place`,
    );
  }
  const project = createHash('sha256')
    .update(packageRootOf(cwd) ?? cwd)
    .digest('hex');
  return join(folder, `${project.slice(0, 16)}.sock`);
}
