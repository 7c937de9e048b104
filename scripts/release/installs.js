import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { npmInstall, run } from './shell.js';

const CAUGHT = /heard +I need \[fifty\] tickets/;
const NOBODY = 65_534;

export function newProject(dir, ...packages) {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }\n');
  npmInstall(dir, ...packages);
  return dir;
}

export function mainJob(project) {
  run('npx', ['audiosim', 'run', '--demo', '--transport', 'loopback'], { cwd: project, shows: CAUGHT });
}

/** It installs what is committed, and builds it with `prepare`. */
export function fromGit(checkout, dir) {
  mainJob(newProject(dir, `git+${pathToFileURL(checkout).href}`));
}

export function withoutTheSdk(project) {
  const module =
    "import { livekitAgent } from 'audiosim/livekit';\nexport default livekitAgent(() => ({}));\n";
  writeFileSync(join(project, 'no-sdk.ts'), module);
  const args = ['audiosim', 'run', '--demo', '--filter', 'refund', '--set', 'agent.module=no-sdk.ts'];
  run('npx', args, { cwd: project, exits: [2], shows: /npm\s+install\s+@livekit\/agents/ });
}

/** With no home folder either, so that the voice has nowhere to keep its cache. */
export function readOnly(project) {
  const asUser = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const env = { HOME: project, XDG_CACHE_HOME: project, AUDIOSIM_CACHE_DIR: join(project, 'cache') };
  run('chmod', ['-R', 'a+rX,a-w', project], {});
  try {
    const args = ['node_modules/audiosim/bin/audiosim.js', 'run', '--demo', '--workers', '2'];
    run(process.execPath, args, { cwd: project, env, shows: CAUGHT, ...asUser });
  } finally {
    run('chmod', ['-R', 'u+w', project], {});
  }
}

/** Each of `jobs` is a folder and the arguments of a run there. */
export function onNode(major, dir, jobs) {
  const node = join(newProject(dir, `node@${major}`), 'node_modules/node/bin/node');
  run(node, ['--version'], { shows: new RegExp(`^v${major}\\.`) });
  for (const [cwd, ...args] of jobs)
    run(node, ['node_modules/audiosim/bin/audiosim.js', 'run', ...args], { cwd });
}
