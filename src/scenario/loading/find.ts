import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { configError } from '../../errors/errors.ts';
import { explainFileError } from '../../files/explain.ts';

const NOT_SCENARIOS = /^(\.|~\$|node_modules$|package(-lock)?\.json$|tsconfig.*\.json$)/;

/** The scenario files at these paths, as absolute paths. Folders are searched in name order. */
export function findScenarioFiles(paths: readonly string[], cwd: string): string[] {
  if (paths.length === 0 && !statSync(join(cwd, 'scenarios'), { throwIfNoEntry: false })) {
    throw configError(
      'there is no scenarios/ folder here: name a file, start a suite with "audiosim init", or try "audiosim run --demo"',
    );
  }
  const files = (paths.length > 0 ? paths : ['scenarios']).flatMap((path) => {
    let found: string[];
    try {
      const absolute = resolve(cwd, path);
      found = statSync(absolute).isDirectory() ? filesIn(absolute) : [absolute];
    } catch (error) {
      throw configError(`${path}  cannot be read: ${explainFileError(error)}`);
    }
    if (found.length === 0) throw configError(`${path}  holds no .yaml, .yml or .json scenario: add one`);
    return found;
  });
  return [...new Set(files)];
}

/** Links to folders are followed, each folder once. */
function filesIn(dir: string, seen = new Set<string>()): string[] {
  const real = realpathSync(dir);
  if (seen.has(real)) return [];
  seen.add(real);
  return readdirSync(dir, { withFileTypes: true })
    .filter((entry) => !NOT_SCENARIOS.test(entry.name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(dir, entry.name);
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return filesIn(path, seen);
      return isScenarioFile(path) ? [path] : [];
    });
}

/** Whether a folder of scenarios counts this file as one. */
export function isScenarioFile(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path) && !NOT_SCENARIOS.test(basename(path)) && !isOwnOutput(path);
}

/** Runs, baselines and recorded replies may lie beside scenarios. Each names its kind first. */
function isOwnOutput(path: string): boolean {
  const head = Buffer.alloc(512);
  const file = openSync(path, 'r');
  try {
    readSync(file, head);
  } finally {
    closeSync(file);
  }
  return /^\W*kind"?:\s*"?audiosim\./m.test(head.toString());
}
