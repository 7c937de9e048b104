import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, type TestContext, vi } from 'vitest';
import { stringify } from 'yaml';
import type { CaseResult } from '../../src/artifact/run.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { freePort, type LiveKitServer } from '../support/livekit-server.ts';

export const RUN = ['run', 'calls.yaml', '--transport', 'livekit', '--output', 'run.json'];
export const NO_CREDENTIALS = { LIVEKIT_URL: '', LIVEKIT_API_KEY: '', LIVEKIT_API_SECRET: '' };
export const WORKER = { agent: { name: 'box-office' }, stt: 'own', tts: 'own', llm: 'own', timeout: '30s' };

export function folderFor(scenario: string | object, files: Record<string, string> = {}): string {
  return folderWith({
    'calls.yaml': typeof scenario === 'string' ? scenario : stringify(scenario),
    ...files,
  });
}

/** Runs the command, which has to exit by itself. `everything` is all that it printed and wrote. */
export async function runInRoom(
  scenario: string | object,
  env: NodeJS.ProcessEnv,
  { files, args = [] }: { files?: Record<string, string>; args?: string[] } = {},
) {
  const cwd = folderFor(scenario, files);
  const run = await audiosim([...RUN, ...args], { cwd, env });
  expect(run.status, run.stderr).not.toBe(2);
  const artifact = readFileSync(join(cwd, 'run.json'), 'utf8');
  const { cases } = JSON.parse(artifact) as { cases: CaseResult[] };
  return { ...run, cases, result: cases[0]!, everything: run.stdout + run.stderr + artifact };
}

/** Starts a box office, and waits until the server knows of it. */
export async function startWorker(context: TestContext, language: 'Node' | 'Python', server: LiveKitServer) {
  const python = process.env.AUDIOSIM_TEST_PYTHON;
  if (language === 'Python' && !python)
    context.skip('needs AUDIOSIM_TEST_PYTHON, with livekit-agents installed');
  const [program, file] =
    language === 'Node' ? [process.execPath, 'box-office.js'] : [python!, 'box_office.py'];
  const child = spawn(program, [fileURLToPath(new URL(`workers/${file}`, import.meta.url)), 'start'], {
    env: { PATH: process.env.PATH, ...server.env, HEALTH_PORT: String(await freePort()) },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  let log = '';
  for (const output of [child.stdout, child.stderr]) output.on('data', (text) => (log += text));
  const exited = once(child, 'exit');
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.log(log);
    process.kill(-child.pid!, 'SIGKILL');
    await exited;
  });
  await vi.waitFor(() => expect(log).toContain('registered worker'), { timeout: 90_000, interval: 100 });
}

/** Resolves once this many participants in the one room publish audio. */
export async function publishing(server: LiveKitServer, count: number): Promise<string> {
  return vi.waitFor(
    async () => {
      const [room] = await server.roomNames();
      const participants = await server.api.listParticipants(room!);
      expect(participants.filter(({ tracks }) => tracks.length > 0)).toHaveLength(count);
      return room!;
    },
    { timeout: 60_000, interval: 50 },
  );
}
