import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { configError } from '../errors/errors.ts';
import { explainFileError } from './explain.ts';
import { draftOf, removeStaleDrafts } from './leftovers.ts';

type Chunk = string | Uint8Array;

/** Writes a file whole or not at all, and makes its folders. Chunks are written as they are produced. */
export function writeWhole(path: string, content: Chunk | Iterable<Chunk>): void {
  const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  let draft: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced by renaming.
    if (existing && !existing.isFile()) return writeChunks(path, chunks, { durable: false });
    const target = existing ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    draft = draftOf(target);
    writeChunks(draft, chunks, { durable: true, mode: existing?.mode });
    renameSync(draft, target);
    removeStaleDrafts(target);
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw configError(`${path}  cannot be written: ${explainFileError(error)}`);
  }
}

function writeChunks(
  path: string,
  chunks: Iterable<Chunk>,
  options: { durable: boolean; mode?: number },
): void {
  const file = openSync(path, 'w', options.mode);
  try {
    for (const chunk of chunks) writeFileSync(file, chunk);
    if (options.durable) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
