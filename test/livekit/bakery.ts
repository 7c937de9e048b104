import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { folderWith } from '../support/cli.ts';

/** A copy of these parts of examples/bakery, as a project of its own. */
export function bakeryWith(...parts: string[]) {
  const dir = folderWith();
  for (const name of ['package.json', ...parts])
    cpSync(join(PACKAGE_ROOT, 'examples/bakery', name), join(dir, name), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const edit = (file: string, from: string, to: string) =>
    writeFileSync(join(dir, file), readFileSync(join(dir, file), 'utf8').replace(from, to));
  return { dir, edit };
}
