import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmInstall, run } from './shell.js';

const manifestOf = (dir) => JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));

/** Installs a copy of an example as its files say, with the packed audiosim. */
export async function installExample(source, dir, { tarball, latest }) {
  cpSync(source, dir, { recursive: true, filter: (path) => !/[\\/](node_modules|\.venv)$/.test(path) });
  const manifest = manifestOf(dir);
  manifest.devDependencies.audiosim = `file:${tarball}`;
  if (latest && manifest.dependencies?.['@livekit/agents']) {
    manifest.dependencies['@livekit/agents'] = 'latest';
    // The SDK names the rtc-node that it needs as a peer.
    delete manifest.dependencies['@livekit/rtc-node'];
  }
  writeFileSync(join(dir, 'package.json'), JSON.stringify(manifest, null, 2));
  await npmInstall(dir, ...(latest ? ['--prefer-online'] : []));
  if (existsSync(join(dir, 'requirements.txt'))) await installPython(dir, { latest });
  return dir;
}

export async function testExample(cwd) {
  for (const script of Object.keys(manifestOf(cwd).scripts).filter((name) => name.startsWith('test')))
    await run('npm', ['run', script], { cwd, shows: /\d+ passed/ });
}

export async function installPython(cwd, { latest, venv = '.venv', more = [] }) {
  const file = join(cwd, 'requirements.txt');
  if (latest) writeFileSync(file, readFileSync(file, 'utf8').replace(/==\S+/g, ''));
  // uv does the same many times faster, where it is installed.
  if (spawnSync('uv', ['--version']).status === 0) {
    await run('python3', ['-m', 'venv', '--without-pip', venv], { cwd });
    await run('uv', ['pip', 'install', '--python', venv, '-r', file, ...more], { cwd });
  } else {
    await run('python3', ['-m', 'venv', venv], { cwd });
    await run(`${venv}/bin/pip`, ['install', '-r', file, ...more], { cwd });
  }
}
