import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { redirectVariables } from '../../src/vendors/redirect/variables.ts';
import { destinationOf } from '../../src/vendors/routing.ts';
import { folderWith } from '../support/cli.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { standIns } from './rig.ts';

/** Its name can never resolve, so a client that is not redirected reaches nothing. */
async function runRedirected(program: string, client: string, env: Record<string, string> = {}) {
  const rig = await standIns();
  const variables = redirectVariables(rig.port, ['vendor.invalid'], env);
  const { stdout } = await promisify(execFile)(program, [join(import.meta.dirname, 'clients', client)], {
    env: { PATH: process.env.PATH, PYTHONDONTWRITEBYTECODE: '1', ...variables },
  });
  return JSON.parse(stdout) as unknown;
}

test("Node's clients and child processes reach the stand-in at a vendor's address, and at no other", async () => {
  const own = folderWith({ 'own.cjs': 'globalThis.ownPreload = "ran";' });
  vi.stubEnv('NODE_OPTIONS', `--require ${join(own, 'own.cjs')}`);
  expect(await runRedirected(process.execPath, 'redirected.js')).toEqual({
    fetch: 200,
    https: 200,
    ws: 'session.created',
    child: 200,
    thread: 200,
    other: 'not found',
    own: 'ran',
  });
});

describe('in Python', () => {
  needsPython();
  test("every client and child process reaches the stand-in at a vendor's address, and at no other", async () => {
    const own = folderWith({ 'sitecustomize.py': 'import os\nos.environ["OWN"] = "ran"' });
    const eachLoop = { httpx: 200, httpx2: 200, aiohttp: 200, websockets: 'session.created' };
    expect(await runRedirected(PYTHON, 'redirected.py', { PYTHONPATH: own })).toEqual({
      asyncio: eachLoop,
      uvloop: eachLoop,
      blocking: { urllib: 200, requests: 200, httpx: 200, httpx2: 200 },
      child: 200,
      other: 'not found',
      own: 'ran',
    });
  });
});

test.for([
  ['api.deepgram.com', '/v1/projects', 'Bearer k', 'https://api.deepgram.com/v1/projects'],
  ['api.eu.deepgram.com:443', '/v2/listen?a=1', 'Token k', 'https://api.eu.deepgram.com/v2/listen?a=1'],
  ['api.openai.com', '/v1/listen', 'Bearer k', 'https://api.openai.com/v1/listen'],
  ['api.openai.com', '//elsewhere.invalid/x', 'Bearer k', 'https://api.openai.com/elsewhere.invalid/x'],
  ['127.0.0.1:1', '/v1/speak', 'Bearer k', 'https://deepgram.invalid/v1/speak'],
  ['127.0.0.1:1', '/v2/listen', 'Token k', 'https://deepgram.invalid/v2/listen'],
  ['127.0.0.1:1', '/v1/models', 'Token k', 'https://deepgram.invalid/v1/models'],
  ['127.0.0.1:1', '/v1/files', 'Bearer k', 'https://openai.invalid/v1/files'],
  ['127.0.0.1:1', '/livekit/v1/eot', 'Bearer k', 'https://livekit.invalid/v1/eot'],
])('a key sent to %s%s as %s can go only to %s', ([host, url, authorization, onward]) => {
  const to = destinationOf(url!, { host, authorization });
  expect(to.onward(`https://${to.vendor.name}.invalid/v1`).href).toBe(onward);
});

test('a path with no stand-in is reported by name, and only a look-up lets the call go on', async () => {
  const rig = await standIns();
  const post = await fetch(`http://${rig.host}/v1/images/generations?key=secret`, { method: 'POST' });
  const get = await fetch(`http://${rig.host}/v1/files`);
  expect([post.status, get.status]).toEqual([404, 404]);
  const advice = 'to use the real service, write llm: own in the scenario';
  expect(rig.problems).toEqual([
    `audiosim has no stand-in for POST api.openai.com/v1/images/generations: ${advice}`,
  ]);
  expect(rig.warnings).toEqual([`audiosim has no stand-in for GET api.openai.com/v1/files: ${advice}`]);
});
