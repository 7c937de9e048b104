import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../files/package.ts';

// The built files, also when this one runs from source.
const PAGE_DIR = join(PACKAGE_ROOT, 'dist', 'report', 'html', 'page');
const IMPORT = /^import [^;]* from ['"]\.\/([\w-]+\.js)['"];$/gm;

/**
 * The page's modules as one script, each after those that it imports. They share a scope, so their
 * top-level names must differ, and they import from nowhere else.
 */
export function pageScript(): string {
  const seen = new Set<string>();
  const inline = (name: string): string => {
    if (seen.has(name)) return '';
    seen.add(name);
    return readFileSync(join(PAGE_DIR, name), 'utf8')
      .replaceAll('\r\n', '\n')
      .replace(/^export /gm, '')
      .replace(IMPORT, (_line, imported: string) => inline(imported));
  };
  return inline('main.js');
}
