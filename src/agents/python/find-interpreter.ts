import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/**
 * `agent.python`, else `AUDIOSIM_PYTHON`, which the wheel sets to its own, else the nearest `.venv` from the module up
 * to its repository's root, else `python3`.
 */
export function findInterpreter(named: string | undefined, scenarioDir: string, module: string): string {
  // Not the real path: a virtual environment's interpreter is a link, and is known by where the link lies.
  if (named !== undefined) return named.includes('/') ? resolve(scenarioDir, named) : named;
  if (process.env.AUDIOSIM_PYTHON) return process.env.AUDIOSIM_PYTHON;
  for (let folder = dirname(module); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.venv/pyvenv.cfg'))) return join(folder, '.venv/bin/python');
    if (existsSync(join(folder, '.git')) || folder === dirname(folder)) return 'python3';
  }
}
