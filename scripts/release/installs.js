import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { npmInstall, run } from './shell.js';

export const BIN = 'node_modules/audiosim/bin/audiosim.js';
const CAUGHT = /heard +I need \[fifty\] tickets/;
const NOBODY = 65_534;

export async function newProject(dir, ...packages) {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }\n');
  await npmInstall(dir, ...packages);
  return dir;
}

/** An empty project with the packages of another, which saves installing them again. */
export function projectLike(project, dir) {
  mkdirSync(dir, { recursive: true });
  cpSync(join(project, 'package.json'), join(dir, 'package.json'));
  symlinkSync(join(project, 'node_modules'), join(dir, 'node_modules'));
  return dir;
}

export async function mainJob(cwd) {
  await run('npx', ['audiosim', 'run', '--demo', '--transport', 'loopback'], { cwd, shows: CAUGHT });
}

/** It installs what is committed, and builds it with `prepare`. */
export async function fromGit(checkout, dir) {
  await mainJob(await newProject(dir, `git+${pathToFileURL(checkout).href}`));
}

export async function withoutTheSdk(cwd) {
  const module =
    "import { livekitAgent } from 'audiosim/livekit';\nexport default livekitAgent(() => ({}));\n";
  writeFileSync(join(cwd, 'no-sdk.ts'), module);
  const args = ['audiosim', 'run', '--demo', '--filter', 'refund', '--set', 'agent.module=no-sdk.ts'];
  await run('npx', args, { cwd, exits: [2], shows: /npm\s+install\s+@livekit\/agents/ });
}

/** With no home folder either, so that the voice has nowhere to keep its cache. */
export async function readOnly(project, cwd) {
  const asUser = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const env = { HOME: cwd, XDG_CACHE_HOME: cwd, AUDIOSIM_CACHE_DIR: join(cwd, 'cache') };
  await run('cp', ['-R', project, cwd]);
  // Node itself may be installed in root's home.
  cpSync(process.execPath, join(cwd, 'node'));
  await run('chmod', ['-R', 'a+rX,a-w', cwd]);
  try {
    await run('./node', [BIN, 'run', '--demo', '--workers', '2'], { cwd, env, shows: CAUGHT, ...asUser });
  } finally {
    await run('chmod', ['-R', 'u+w', cwd]);
  }
}

/** Runs the main job in `bare`, and the module that `init` writes for the agents SDK. */
export async function onNode(major, dir, { bare, withSdk }) {
  const node = join(await newProject(join(dir, 'runtime'), `node@${major}`), 'node_modules/node/bin/node');
  await run(node, ['--version'], { shows: new RegExp(`^v${major}\\.`) });
  await run(node, [BIN, 'run', '--demo'], { cwd: bare, shows: CAUGHT });
  const cwd = projectLike(withSdk, join(dir, 'agent'));
  await run(node, [BIN, 'init'], { cwd, shows: /Wrote agent\.sim\.ts/ });
  await run(node, [BIN, 'run'], { cwd, shows: /\d+ passed/ });
}
