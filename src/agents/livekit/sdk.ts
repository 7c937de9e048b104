import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Agents from '@livekit/agents';
import type * as Rtc from '@livekit/rtc-node';
import { configError } from '../../errors/errors.ts';
import { isOlder, newestTested, oldestTested } from '../../files/tested-versions.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import { IO_FILE, missingName } from './internals.ts';

export const SDK_NAME = '@livekit/agents';
const INSTALL = `npm install ${SDK_NAME}@^${newestTested(SDK_NAME)} @livekit/rtc-node@^0.13.35`;

/** The user's own copy of the SDK. Plugins must extend its classes, since it tests them with `instanceof`. */
export interface Sdk {
  readonly agents: typeof Agents;
  readonly rtc: typeof Rtc;
  readonly version: string;
  /** Not every release exports it. */
  readonly AudioInput: typeof Agents.voice.AudioInput;
  /** A frame, at 16 kHz unless told, that owns its samples: rtc-node ignores a view's offset. */
  frame(pcm: Int16Array, rateHz?: number): Rtc.AudioFrame;
  /** Loads a dependency of the SDK. */
  require(name: string): unknown;
}

type Conditions = { import?: { default: string } };
type Manifest = { name?: string; version: string; exports: { '.'?: Conditions } & Conditions };

const loaded = new Map<string, Promise<Sdk>>();

/** The copy that an `import` in this folder gives, wherever audiosim itself is installed. */
export function loadSdk(fromDir: string): Promise<Sdk> {
  const sdk = loaded.get(fromDir) ?? load(fromDir);
  loaded.set(fromDir, sdk);
  return sdk;
}

async function load(fromDir: string): Promise<Sdk> {
  const { dir, manifest } = findPackage(SDK_NAME, fromDir);
  const oldest = oldestTested(SDK_NAME);
  if (isOlder(manifest.version, oldest)) {
    throw configError(
      `audiosim needs ${SDK_NAME} ${oldest} or later, and the project has ${manifest.version}. Run: ${INSTALL}`,
    );
  }
  const gone = missingName(dir, manifest.version);
  if (gone) {
    throw configError(
      `audiosim cannot drive ${SDK_NAME} ${manifest.version} (${gone.place} has no ${gone.name}). The fault ` +
        `is audiosim's, not the agent's. Update audiosim, or run: npm install ${SDK_NAME}@${newestTested(SDK_NAME)}`,
    );
  }
  const media = findPackage('@livekit/rtc-node', dir);
  const rtc = (await import(entryUrl(media.dir, media.manifest))) as typeof Rtc;
  return {
    agents: (await import(entryUrl(dir, manifest))) as typeof Agents,
    rtc,
    AudioInput: ((await import(pathToFileURL(join(dir, IO_FILE)).href)) as typeof Agents.voice).AudioInput,
    version: manifest.version,
    frame: (pcm, rateHz = RATE_HZ) => new rtc.AudioFrame(pcm.slice(), rateHz, 1, pcm.length),
    require: createRequire(join(dir, 'package.json')),
  };
}

function findPackage(name: string, fromDir: string): { dir: string; manifest: Manifest } {
  // Neither package exports its package.json, so walk up from the entry that `require` would take.
  for (let dir = entryDir(name, fromDir); dir !== dirname(dir); dir = dirname(dir)) {
    const file = join(dir, 'package.json');
    const manifest = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Manifest) : undefined;
    if (manifest?.name === name) return { dir, manifest };
  }
  throw configError(`audiosim needs ${name} in the project that holds the agent. Run there: ${INSTALL}`);
}

/** The folder of the package's entry, or `.` when it is not installed. */
function entryDir(name: string, fromDir: string): string {
  try {
    return dirname(createRequire(join(fromDir, 'module.js')).resolve(name));
  } catch {
    return '.';
  }
}

function entryUrl(dir: string, { exports }: Manifest): string {
  return pathToFileURL(join(dir, (exports['.'] ?? exports).import?.default ?? 'dist/index.js')).href;
}
