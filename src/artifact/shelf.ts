import { appendFileSync, closeSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { infraError } from '../errors/errors.ts';
import { explainFileError } from '../files/explain.ts';
import { makeTemporaryFolder } from '../files/leftovers.ts';
import { MEGABYTE } from '../files/read.ts';
import type { CaseResult } from './run.ts';

const MAX_IN_MEMORY = 4 * MEGABYTE;

/**
 * The cases of a run, put in any order and read back in the order of their positions. Past a few megabytes
 * they wait on disk, so memory does not grow with the run.
 */
export class Shelf implements Iterable<CaseResult> {
  readonly #entries: { position: number; offset: number; size: number; held?: Buffer }[] = [];
  #size = 0;
  #sizeOnDisk = 0;
  #disk: { dir: string; file: number } | undefined;

  put(position: number, result: CaseResult): void {
    const bytes = Buffer.from(JSON.stringify(result));
    const entry = { position, offset: this.#sizeOnDisk, size: bytes.length };
    this.#size += bytes.length;
    if (this.#size <= MAX_IN_MEMORY) {
      this.#entries.push({ ...entry, held: bytes });
      return;
    }
    inTemporaryFolder(() => appendFileSync(this.#file, bytes));
    this.#entries.push(entry);
    this.#sizeOnDisk += bytes.length;
  }

  *[Symbol.iterator](): Iterator<CaseResult> {
    for (const { offset, size, held } of this.#entries.toSorted((a, b) => a.position - b.position)) {
      const bytes = held ?? Buffer.allocUnsafe(size);
      if (!held) readSync(this.#file, bytes, 0, size, offset);
      yield JSON.parse(bytes.toString()) as CaseResult;
    }
  }

  close(): void {
    if (!this.#disk) return;
    closeSync(this.#disk.file);
    rmSync(this.#disk.dir, { recursive: true, force: true });
    this.#disk = undefined;
  }

  get #file(): number {
    if (!this.#disk) {
      const dir = makeTemporaryFolder();
      this.#disk = { dir, file: openSync(join(dir, 'cases'), 'a+') };
    }
    return this.#disk.file;
  }
}

export function inTemporaryFolder<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw infraError(`results cannot be kept in the temporary folder (TMPDIR): ${explainFileError(error)}`);
  }
}
