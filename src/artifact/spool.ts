import { appendFileSync, closeSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { infraError } from '../errors/errors.ts';
import { explainFileError } from '../files/explain.ts';
import { MEGABYTE } from '../files/read.ts';
import type { CaseResult } from './run.ts';

const MAX_IN_MEMORY = 4 * MEGABYTE;

/** The cases of a run, in order. Past a few megabytes they wait on disk, so memory does not grow with the run. */
export class Spool implements Iterable<CaseResult> {
  #held: string[] = [];
  #heldLength = 0;
  #disk: { dir: string; file: number; sizes: number[] } | undefined;

  add(result: CaseResult): void {
    const json = JSON.stringify(result);
    this.#held.push(json);
    this.#heldLength += json.length;
    if (this.#heldLength > MAX_IN_MEMORY) this.#spill();
  }

  *[Symbol.iterator](): Iterator<CaseResult> {
    let position = 0;
    for (const size of this.#disk?.sizes ?? []) {
      const bytes = Buffer.allocUnsafe(size);
      position += readSync(this.#disk!.file, bytes, 0, size, position);
      yield JSON.parse(bytes.toString()) as CaseResult;
    }
    for (const json of this.#held) yield JSON.parse(json) as CaseResult;
  }

  close(): void {
    if (!this.#disk) return;
    closeSync(this.#disk.file);
    rmSync(this.#disk.dir, { recursive: true, force: true });
    this.#disk = undefined;
  }

  #spill(): void {
    try {
      if (!this.#disk) {
        const dir = mkdtempSync(join(tmpdir(), 'audiosim-'));
        this.#disk = { dir, file: openSync(join(dir, 'cases'), 'a+'), sizes: [] };
      }
      appendFileSync(this.#disk.file, this.#held.join(''));
    } catch (error) {
      throw infraError(`results cannot be kept in the temporary folder (TMPDIR): ${explainFileError(error)}`);
    }
    this.#disk.sizes.push(...this.#held.map((json) => Buffer.byteLength(json)));
    this.#held = [];
    this.#heldLength = 0;
  }
}
