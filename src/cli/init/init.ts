import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { configError } from '../../errors/errors.ts';
import { COMMAND } from '../../files/package.ts';
import { isFile } from '../../files/paths.ts';
import { MEGABYTE, readText } from '../../files/read.ts';
import { writeWhole } from '../../files/write.ts';
import { EXIT } from '../exit.ts';
import { printJson, printLine } from '../output.ts';
import { shellWord } from '../shell-word.ts';
import { firstScenario } from '../templates/first-scenario.ts';
import { entriesIn } from './entries.ts';
import { type Framework, frameworkIn, frameworkStartedBy } from './project.ts';

export interface InitFlags {
  readonly entry?: string;
  readonly module?: boolean;
  readonly set?: string[];
  readonly json?: boolean;
}

/** Writes a first suite for the project's agent, or for a sample if it has none. It never replaces a file. */
export async function init(dir: string, flags: InitFlags): Promise<number> {
  if (isFile(dir))
    throw configError(
      `${dir}  is a file, and init takes a folder: write audiosim init --entry ${shellWord(dir)}`,
    );
  const file = join(dir, 'scenarios', 'first.yaml');
  const run = `${COMMAND} run${dir === '.' ? '' : ` ${shellWord(join(dir, 'scenarios'))}`}`;
  const declared = frameworkIn(dir);
  // Whoever has written a module has chosen that route.
  const usesModule = flags.module || (declared && existsSync(join(dir, declared.moduleFile)));
  const [entry, ...others] =
    flags.entry !== undefined
      ? [{ path: flags.entry, framework: frameworkStartedBy(readText(flags.entry, MEGABYTE)) ?? declared }]
      : usesModule
        ? []
        : entriesIn(dir);
  if (entry) {
    const found = { ...entry, others: others.map(({ path }) => path) };
    return (await import('./from-entry.ts')).initFromEntry(found, { file, run }, flags);
  }
  if (flags.set)
    throw configError('--set is for an entry file, and init took none: name one with --entry FILE');
  writeSample(
    dir,
    declared ?? (flags.module ? entriesIn(dir)[0]?.framework : undefined),
    { file, run },
    flags,
  );
  return EXIT.held;
}

function writeSample(
  dir: string,
  framework: Framework | undefined,
  { file, run }: { file: string; run: string },
  { json }: InitFlags,
): void {
  const files = [
    ...(framework ? [{ path: join(dir, framework.moduleFile), content: framework.module }] : []),
    { path: file, content: firstScenario(framework?.moduleFile) },
  ];
  const kept = files.filter(({ path }) => existsSync(path)).map(({ path }) => path);
  const fresh = files.filter(({ path }) => !kept.includes(path));
  for (const { path, content } of fresh) writeWhole(path, content);
  const written = fresh.map(({ path }) => path);

  if (json) return printJson({ framework: framework?.name ?? null, written, kept });
  if (framework) printLine(`Found ${framework.name}.`);
  for (const path of written) printLine(`Wrote ${path}`);
  for (const path of kept) printLine(`Kept ${path}, which was already there`);
  printLine(framework ? `Next: put your agent in ${framework.moduleFile}, then run ${run}` : `Next: ${run}`);
}
