import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { HANG_UP, logText, outcomesOf, probe, project, replier, suiteOf, uncompiled } from '../module/rig.ts';

const WRITE = "import { writeFileSync } from 'node:fs';";
const leave = (name: string) => `writeFileSync(import.meta.dirname + '/${name}', String(process.pid));`;
const waitFor = (check: () => void) => vi.waitFor(check, { timeout: 60_000 });

const mixed = project({
  'agent.ts': replier("console.log(process.pid); return 'Number ' + Math.floor(Math.random() * 10);"),
  'suite.json': {
    first_speaker: 'caller',
    turns: [{ say: 'Two tickets' }],
    scenarios: [
      { label: '../a: b', channel: { noise: { kind: 'white', snr_db: 20 } } },
      { label: 'module', agent: { module: 'agent.ts' } },
      { label: 'A b' },
      { label: 'module again', agent: { module: 'agent.ts' } },
    ],
  },
});
const stuck = project(
  suiteOf(
    uncompiled({
      'held.cjs': `${WRITE} import { defineAgent } from 'audiosim';
      export default defineAgent(({ clock }) => {
        setTimeout(() => { ${leave('held')} clock.hold('for ever', new Promise(() => {})); }, 100);
        return { stop() { ${leave('stopped')} } };
      });`,
      'loop.cjs': probe(`${leave('looping')} for (;;);`, WRITE),
    }),
  ),
);
const leaky = project(
  suiteOf(
    uncompiled(
      Object.fromEntries(
        ['a.cjs', 'b.cjs'].map((name) => [
          name,
          probe(
            "return [process.pid, spawn(process.execPath, ['-e', 'setTimeout(() => {}, 90000)']).pid];",
            "import { spawn } from 'node:child_process';",
          ),
        ]),
      ),
    ),
    HANG_UP,
  ),
);

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container nobody may be there to reap an orphan.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('one worker and two give the same bytes in the same order, and a sound worker is reused', async () => {
  const audioDir = join(mixed, 'audio');
  const one = await outcomesOf(mixed, { audioDir });
  const two = await outcomesOf(mixed, { audioDir, workers: 2 });
  const bytes = (outcomes: typeof one) => JSON.stringify(Object.values(outcomes).map(({ result }) => result));
  expect(Object.keys(two)).toEqual(['../a: b', 'module', 'A b', 'module again']);
  expect(Object.values(one).map(({ result }) => result.error)).toEqual([null, null, null, null]);
  expect(bytes(two)).toBe(bytes(one));

  const pid = Number(logText(one.module!));
  expect(Number(logText(one['module again']!))).toBe(pid);
  expect(isAlive(pid)).toBe(false);
  expect(readdirSync(audioDir).filter((name) => /^[a-z0-9-]+\.wav$/.test(name))).toHaveLength(4);
});

test('a worker whose agent left a process behind is replaced, and the process ends with it', async () => {
  const pids = Object.values(await outcomesOf(leaky)).flatMap(({ result }) => result.state as number[]);
  expect(new Set(pids).size).toBe(4);
  await waitFor(() => expect(pids.filter(isAlive)).toEqual([]));
});

test('on abort a call in flight cleans up, and is not reported', async () => {
  const controller = new AbortController();
  const running = outcomesOf(stuck, { signal: controller.signal });
  await waitFor(() => expect(existsSync(join(stuck, 'held'))).toBe(true));
  controller.abort();
  expect(await running).toEqual({});
  expect(isAlive(Number(readFileSync(join(stuck, 'stopped'), 'utf8')))).toBe(false);
});

test('a worker in an endless loop ends when its parent is killed', async () => {
  const api = pathToFileURL(join(PACKAGE_ROOT, 'dist/index.js')).href;
  const script = `import('${api}').then((api) => api.runSuite('suite.json', { filter: 'loop' }))`;
  const parent = spawn(process.execPath, ['-e', script], {
    cwd: stuck,
    env: { ...process.env, AUDIOSIM_WATCHDOG: '0' },
  });
  const pid = () => Number(readFileSync(join(stuck, 'looping'), 'utf8'));
  await waitFor(() => expect(pid()).toBeGreaterThan(0)).finally(() => parent.kill('SIGKILL'));
  await waitFor(() => expect(isAlive(pid())).toBe(false));
});
