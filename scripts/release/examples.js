import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmInstall, run } from './shell.js';

/** Installs a copy of an example as its files say, with the packed audiosim, and runs each of its test scripts. */
export function checkExample(source, dir, { tarball, latest }) {
  cpSync(source, dir, { recursive: true, filter: (path) => !/[\\/](node_modules|\.venv)$/.test(path) });
  const manifest = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  manifest.devDependencies.audiosim = `file:${tarball}`;
  if (latest && manifest.dependencies?.['@livekit/agents']) {
    manifest.dependencies['@livekit/agents'] = 'latest';
    // The SDK names the rtc-node that it needs as a peer.
    delete manifest.dependencies['@livekit/rtc-node'];
  }
  writeFileSync(join(dir, 'package.json'), JSON.stringify(manifest, null, 2));
  npmInstall(dir, ...(latest ? ['--prefer-online'] : []));
  if (existsSync(join(dir, 'requirements.txt'))) installPython(dir, latest);

  for (const script of Object.keys(manifest.scripts).filter((name) => name.startsWith('test'))) {
    run('npm', ['run', script], { cwd: dir, shows: /\d+ passed/ });
  }
}

function installPython(cwd, latest) {
  const file = join(cwd, 'requirements.txt');
  if (latest) writeFileSync(file, readFileSync(file, 'utf8').replace(/==\S+/g, ''));
  run('python3', ['-m', 'venv', '.venv'], { cwd });
  // uv does the same many times faster, where it is installed.
  if (spawnSync('uv', ['--version']).status === 0)
    run('uv', ['pip', 'install', '--python', '.venv', '-r', file], { cwd });
  else run('.venv/bin/pip', ['install', '-r', file], { cwd });
}
