// Which release of a package an agent would import, found without importing it: that takes seconds.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { outputOf } from '../processes/child.ts';

export const PYTHON_SDKS = ['livekit-agents', 'pipecat-ai'];

export interface Installed {
  readonly version: string;
  /** The `node_modules` or `site-packages` that holds it. */
  readonly folder: string;
}

const PYTHON_TIMEOUT_MS = 20_000;
const PYTHON_PROBE = `
import json, platform, sys
assert sys.version_info >= (3, 10)
from importlib import metadata
sdks = {}
for name in sys.argv[1:]:
    for found in metadata.distributions(name=name):
        sdks.setdefault(name, {"version": found.version, "folder": str(found.locate_file(""))})
print(json.dumps({"python": platform.python_version(), "sdks": sdks}))
`;

/** Undefined if it does not run as Python 3.10 or later. */
export function installedInPython(interpreter: string) {
  const output = outputOf(interpreter, ['-c', PYTHON_PROBE, ...PYTHON_SDKS], PYTHON_TIMEOUT_MS);
  const line = /^\{"python".*$/m.exec(output ?? '')?.[0];
  return line === undefined
    ? undefined
    : (JSON.parse(line) as { python: string; sdks: Record<string, Installed | undefined> });
}

/** A package need not export its manifest, so look where Node would. */
export function installedInNode(name: string, fromDir: string): Installed | undefined {
  const manifest = (createRequire(join(fromDir, 'module.js')).resolve.paths(name) ?? [])
    .map((dir) => join(dir, name, 'package.json'))
    .find((file) => existsSync(file));
  if (!manifest) return undefined;
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
  return { version, folder: dirname(manifest).slice(0, -name.length - 1) };
}
