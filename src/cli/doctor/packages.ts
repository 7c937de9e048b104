import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { findInterpreter } from '../../agents/python/find-interpreter.ts';
import { planOf } from '../../call/plan.ts';
import { PACKAGE_ROOT } from '../../files/package.ts';
import { isOlder, isTested, newestTested, oldestTested, testedNear } from '../../files/tested-versions.ts';
import { outputOf } from '../../processes/child.ts';
import { type Case, scenarioOf } from '../../scenario/case.ts';
import { findLibrary } from '../../providers/whisper/library.ts';
import type { Diagnosis } from './diagnosis.ts';

const PYTHON_PACKAGES = ['livekit-agents', 'pipecat-ai'];
const PYTHON_TIMEOUT_MS = 20_000;
/** Reads the packages' metadata, and imports neither: that takes seconds. */
const PYTHON_PROBE = `
import json, platform, sys
assert sys.version_info >= (3, 10)
from importlib import metadata
found = {"python": platform.python_version()}
for name in sys.argv[1:]:
    try:
        found[name] = metadata.version(name)
    except metadata.PackageNotFoundError:
        pass
print(json.dumps(found))
`;

/** The optional packages, as the scenarios' modules would find them. */
export function checkPackages(cases: readonly Case[]): Diagnosis[] {
  const nodeDirs = new Set<string>();
  const interpreters = new Set<string>();
  let usesSilero = false;
  for (const testCase of cases) {
    const { agent, endpointing } = scenarioOf(testCase);
    usesSilero ||= endpointing.vad === 'silero';
    const { agent: file } = planOf(testCase);
    if (file.kind !== 'file') continue;
    if (file.language === 'python') interpreters.add(findInterpreter(agent.python, testCase.dir, file.path));
    else nodeDirs.add(dirname(file.path));
  }
  const sdks = new Set(
    [...(nodeDirs.size > 0 ? nodeDirs : [process.cwd()])].map((dir) => nodeVersionOf('@livekit/agents', dir)),
  );
  return [
    ...[...sdks].map((version) =>
      version === undefined
        ? absent('@livekit/agents', "a module for LiveKit's Node SDK")
        : installed('@livekit/agents', version, (tested) => `npm install @livekit/agents@${tested}`),
    ),
    checkOnnx(usesSilero),
    checkWhisper(cases),
    ...(interpreters.size > 0
      ? [...interpreters].flatMap(checkPython)
      : [{ name: 'python', status: 'skipped' as const, detail: 'no scenario has a Python module' }]),
  ];
}

function checkOnnx(isNeeded: boolean): Diagnosis {
  const name = 'onnxruntime-web';
  const version = nodeVersionOf(name, PACKAGE_ROOT);
  if (version !== undefined) return { name, status: 'ok', detail: version };
  if (!isNeeded) return absent(name, 'endpointing.vad: silero');
  const detail = 'is not installed, and a scenario has endpointing.vad: silero';
  return { name, status: 'problem', class: 'config', detail, fix: `npm install --save-dev ${name}` };
}

/** A scenario that needs the package and lacks it is a problem under `scenarios`, with its place. */
function checkWhisper(cases: readonly Case[]): Diagnosis {
  const name = 'whisper';
  const dirs = new Set([process.cwd(), ...cases.map(({ dir }) => dir)]);
  if ([...dirs].some((dir) => findLibrary(dir) !== undefined))
    return { name, status: 'ok', detail: '@huggingface/transformers is installed' };
  const detail =
    '@huggingface/transformers is not installed; needed only for stt.model, and import with no transcript';
  return { name, status: 'skipped', detail };
}

function checkPython(interpreter: string): Diagnosis[] {
  const output = outputOf(interpreter, ['-c', PYTHON_PROBE, ...PYTHON_PACKAGES], PYTHON_TIMEOUT_MS);
  const line = /^\{"python".*$/m.exec(output ?? '')?.[0];
  if (line === undefined) {
    const fix = "set agent.python to the agent's interpreter, or make a .venv in its project";
    return [
      {
        name: 'python',
        status: 'problem',
        class: 'config',
        detail: `${interpreter} does not run as Python 3.10 or later`,
        fix,
      },
    ];
  }
  const found = JSON.parse(line) as Record<string, string | undefined>;
  const install = (name: string, version = newestTested(name)) =>
    `${interpreter} -m pip install ${name}==${version}`;
  const frameworks = PYTHON_PACKAGES.flatMap((name) =>
    found[name] ? [installed(name, found[name], (tested) => install(name, tested))] : [],
  );
  if (frameworks.length > 0)
    return [{ name: 'python', status: 'ok', detail: `${found.python} at ${interpreter}` }, ...frameworks];
  const detail = `${interpreter} has neither ${PYTHON_PACKAGES.join(' nor ')}`;
  const fix = `set agent.python to the agent's own interpreter, or run ${PYTHON_PACKAGES.map((name) => install(name)).join(' or ')}`;
  return [{ name: 'python', status: 'problem', class: 'config', detail, fix }];
}

function installed(name: string, version: string, install: (tested: string) => string): Diagnosis {
  if (isTested(name, version)) return { name, status: 'ok', detail: `${version}, as tested` };
  const tested = testedNear(name, version);
  if (isOlder(version, oldestTested(name))) {
    const detail = `${version} is installed, and audiosim needs ${tested} or later`;
    return { name, status: 'problem', class: 'config', detail, fix: `run ${install(newestTested(name))}` };
  }
  const detail = `${version} is installed, and audiosim is tested with ${tested}`;
  return { name, status: 'warning', detail, fix: `if calls misbehave, run ${install(tested)}` };
}

function absent(name: string, neededFor: string): Diagnosis {
  return { name, status: 'skipped', detail: `not installed; needed only for ${neededFor}` };
}

/** Neither package exports its manifest, so look where Node would. */
function nodeVersionOf(name: string, fromDir: string): string | undefined {
  const manifest = (createRequire(join(fromDir, 'module.js')).resolve.paths(name) ?? [])
    .map((dir) => join(dir, name, 'package.json'))
    .find((file) => existsSync(file));
  return manifest && (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
}
