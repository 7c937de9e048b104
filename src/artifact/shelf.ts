import { appendFileSync, closeSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { infraError } from '../errors/errors.ts';
import { explainFileError } from '../files/explain.ts';
import type { CaseResult } from './run.ts';

/** Cases that arrive in any order, wait on disk, and are read back in the order of their positions. */
export class Shelf implements Iterable<CaseResult> {
  readonly #dir = inTemporaryFolder(() => mkdtempSync(join(tmpdir(), 'audiosim-')));
  readonly #file = inTemporaryFolder(() => openSync(join(this.#dir, 'cases'), 'a+'));
  readonly #entries: { position: number; offset: number; size: number }[] = [];
  #size = 0;

  put(position: number, result: CaseResult): void {
    const bytes = Buffer.from(JSON.stringify(result));
    inTemporaryFolder(() => appendFileSync(this.#file, bytes));
    this.#entries.push({ position, offset: this.#size, size: bytes.length });
    this.#size += bytes.length;
  }

  *[Symbol.iterator](): Iterator<CaseResult> {
    for (const { offset, size } of this.#entries.toSorted((a, b) => a.position - b.position)) {
      const bytes = Buffer.allocUnsafe(size);
      readSync(this.#file, bytes, 0, size, offset);
      yield JSON.parse(bytes.toString()) as CaseResult;
    }
  }

  close(): void {
    closeSync(this.#file);
    rmSync(this.#dir, { recursive: true, force: true });
  }
}

export function inTemporaryFolder<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw infraError(`results cannot be kept in the temporary folder (TMPDIR): ${explainFileError(error)}`);
  }
}
