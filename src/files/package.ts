import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that audiosim is installed in. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const VERSION = (
  JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string }
).version;

/** What the user types. The Python wheel holds this package as `_node`, and has a command of its own. */
export const COMMAND = basename(PACKAGE_ROOT) === '_node' ? 'audiosim' : 'npx audiosim';
