import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { CaseResult } from '../artifact/run.ts';
import { foldersUpFrom, packageRootOf } from '../files/paths.ts';
import { fileKeys } from '../scenario/file-keys.ts';

/** Where a stored case's paths lead on this machine. */
export interface Whereabouts {
  readonly root: string;
  readonly dir: string;
  readonly file: string | undefined;
}

/** An artifact holds no absolute path, so the project is looked for here and around the run's own file. */
export function whereabouts(result: CaseResult, runFile: string, project?: string): Whereabouts {
  const cwd = process.cwd();
  const roots =
    project === undefined
      ? [packageRootOf(cwd) ?? cwd, cwd, ...foldersUpFrom(dirname(resolve(runFile)))]
      : [resolve(project)];
  const candidates = roots.map((root) => {
    const file = result.source === null ? undefined : join(root, result.source);
    return { root, file, dir: file === undefined ? root : dirname(file) };
  });
  const found = ({ dir, file }: Whereabouts) =>
    [...fileKeys(result.scenario).map((key) => resolve(dir, key.file)), file ?? ''].filter((path) =>
      existsSync(path),
    ).length;
  return candidates.reduce((best, candidate) => (found(candidate) > found(best) ? candidate : best));
}
