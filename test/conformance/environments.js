// A project for each release of an SDK, outside the tree. One that is there already is used again.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

const AGENTS = {
  'livekit-agents': (route) => `livekit_${route}.py`,
  '@livekit/agents': (route) => `livekit-${route}.js`,
  'pipecat-ai': (route) => `pipecat_${route}.py`,
};

export const agentFile = (sdk, route, folder = 'agents') => `${folder}/${AGENTS[sdk](route)}`;

export async function projectFor(sdk, version, parent) {
  const dir = join(parent, `${sdk.replace('@livekit/', 'livekit-node-')}-${version}`);
  const installed = join(dir, 'installed');
  mkdirSync(dir, { recursive: true });
  if (!existsSync(installed)) {
    await (sdk.startsWith('@') ? installNode : installPython)(sdk, version, dir);
    writeFileSync(installed, '');
  }
  cpSync(join(import.meta.dirname, 'agents'), join(dir, 'agents'), { recursive: true });
  cpSync(join(import.meta.dirname, '../../self-check'), join(dir, 'self-check'), { recursive: true });
  return dir;
}

async function installNode(sdk, version, dir) {
  writeFileSync(join(dir, 'package.json'), '{ "private": true, "type": "module" }');
  await run('npm', [
    'install',
    '--prefix',
    dir,
    '--ignore-scripts',
    '--no-audit',
    '--prefer-offline',
    `${sdk}@${version}`,
  ]);
}

async function installPython(sdk, version, dir) {
  const venv = join(dir, '.venv');
  // livekit-agents 1.6.0 imports httpx, which it counted on openai to bring.
  const packages =
    sdk === 'pipecat-ai' ? [`${sdk}[cartesia,websocket]==${version}`] : [`${sdk}==${version}`, 'httpx'];
  await run('uv', ['venv', '--clear', venv]);
  await run('uv', ['pip', 'install', '--python', join(venv, 'bin/python'), ...packages]);
  // Pipecat before 1.8 downloads NLTK's data as it is imported, unless this folder is there.
  mkdirSync(join(venv, 'nltk_data/tokenizers/punkt_tab'), { recursive: true });
}
