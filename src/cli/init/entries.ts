import { existsSync, readdirSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { attempt } from '../../errors/errors.ts';
import { MEGABYTE, readText } from '../../files/read.ts';
import { type Framework, frameworkStartedBy } from './project.ts';

export interface EntryFile {
  readonly path: string;
  readonly framework: Framework;
}

const MAX_DEPTH = 4;
const NOT_SOURCE_FOLDER = /^(\..*|node_modules|site-packages|__pycache__|dist|build|out|(__)?tests?(__)?)$/;
const SOURCE = /\.(py|[cm]?[jt]s)$/;
const TEST = /^test_|[._](test|spec)\.\w+$/;
const USUAL_NAME = /^(agent|bot|main|worker)\./;

/** The files in `dir` that start an agent, likeliest first. No file is run. */
export function entriesIn(dir: string): EntryFile[] {
  const rank = ({ path }: EntryFile) => path.split(sep).length + (USUAL_NAME.test(basename(path)) ? 0 : 1.5);
  return sourcesIn(dir, MAX_DEPTH)
    .flatMap((path) => {
      const framework = frameworkStartedBy(attempt(() => readText(path, MEGABYTE)) ?? '');
      return framework ? [{ path, framework }] : [];
    })
    .toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
}

function sourcesIn(dir: string, depth: number): string[] {
  return (attempt(() => readdirSync(dir, { withFileTypes: true })) ?? []).flatMap((each) => {
    const path = join(dir, each.name);
    if (!each.isDirectory()) return SOURCE.test(each.name) && !TEST.test(each.name) ? [path] : [];
    const isOthers = NOT_SOURCE_FOLDER.test(each.name) || isEnvironment(path);
    return depth > 0 && !isOthers ? sourcesIn(path, depth - 1) : [];
  });
}

/** A venv or a conda environment, whatever it is called. */
function isEnvironment(dir: string): boolean {
  return ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(dir, name)));
}
