import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CaseResult } from '../artifact/run.ts';
import type { Samples } from '../clock/samples.ts';
import { portablePath } from '../files/paths.ts';
import type { AudioFile } from '../pcm/read-audio.ts';
import { type Case, placeOf } from '../scenario/case.ts';

/** The files that a case reads, with their hashes. */
export class Inputs {
  readonly #testCase: Case;
  readonly #hashes = new Map<string, string | undefined>();
  /** Held so that they stay decoded: an imported call plays one long file line by line. */
  readonly #opened = new Set<AudioFile>();

  constructor(testCase: Case) {
    this.#testCase = testCase;
  }

  /** The folder that the scenario's paths are relative to. */
  get dir(): string {
    return this.#testCase.dir;
  }

  /** `key` is the dotted path of the setting that names the file. */
  async audio(
    from: { file: string; channel?: number; from?: Samples; to?: Samples },
    key: string,
  ): Promise<Int16Array> {
    const { openAudio } = await import('../pcm/read-audio.ts');
    const path = resolve(this.dir, from.file);
    const shownAs = this.shownAs(from.file, key);
    const file = await openAudio(path, shownAs);
    this.#opened.add(file);
    this.#hashes.set(path, file.sha256);
    return file.read({ ...from, shownAs });
  }

  shownAs(file: string, key: string): string {
    const named = Object.keys(this.#testCase.places).find(
      (known) => known === key || known === `${key}.file`,
    );
    return `${placeOf(this.#testCase, named)}  ${file}`;
  }

  /** The file is hashed when the call is over, since the call may write it. */
  add(path: string): void {
    if (!this.#hashes.has(path)) this.#hashes.set(path, undefined);
  }

  list(): CaseResult['inputs'] {
    return [...this.#hashes]
      .filter(([path, known]) => known ?? existsSync(path))
      .map(([path, known]) => ({
        path: portablePath(this.#testCase.root, path),
        sha256: known ?? sha256Of(path),
      }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}

export function sha256Of(path: string): string {
  return createHash('sha256').update(readFileSync(path)).digest('hex');
}
