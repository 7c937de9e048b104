import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../files/write.ts';
import { printJson, printLine } from '../output.ts';
import { shellWord } from '../shell-word.ts';
import { firstScenario } from '../templates/first-scenario.ts';
import { frameworkIn } from './project.ts';

/** Writes a first suite, and a module if the project has an agent framework. It never replaces a file. */
export function init(dir: string, { json }: { json?: boolean }): void {
  const framework = frameworkIn(dir);
  const files = [
    ...(framework ? [{ path: join(dir, framework.moduleFile), content: framework.module }] : []),
    { path: join(dir, 'scenarios', 'first.yaml'), content: firstScenario(framework?.moduleFile) },
  ];
  const kept = files.filter(({ path }) => existsSync(path)).map(({ path }) => path);
  const fresh = files.filter(({ path }) => !kept.includes(path));
  for (const { path, content } of fresh) writeWhole(path, content);
  const written = fresh.map(({ path }) => path);

  if (json) return printJson({ framework: framework?.name ?? null, written, kept });
  if (framework) printLine(`Found ${framework.name}.`);
  for (const path of written) printLine(`Wrote ${path}`);
  for (const path of kept) printLine(`Kept ${path}, which was already there`);
  const next = `npx audiosim run${dir === '.' ? '' : ` ${shellWord(join(dir, 'scenarios'))}`}`;
  printLine(
    framework ? `Next: put your agent in ${framework.moduleFile}, then run ${next}` : `Next: ${next}`,
  );
}
