import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findInterpreter } from '../../src/agents/python/find-interpreter.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { needsPython, PYTHON, plainAgent, pythonProject } from '../support/python.ts';

needsPython();

const CALL = { turns: [{ say: 'Hello' }] };

test.for([
  [
    'an exception',
    plainAgent('{}["slot"]'),
    'agent',
    "the agent crashed at agent_sim.py:6: KeyError: 'slot'",
  ],
  ['sys.exit', plainAgent('sys.exit(4)'), 'agent', 'agent_sim.py:6  the agent called sys.exit(4)'],
  ['os._exit', plainAgent('os._exit(4)'), 'agent', 'ended in the middle of the call, with status 4'],
  [
    'a long time.sleep',
    plainAgent('time.sleep(3600)'),
    'agent',
    'agent_sim.py:6  time.sleep blocks the event loop',
  ],
  ['an endless wait', plainAgent('await asyncio.Event().wait()'), 'agent', 'await at agent_sim.py:6'],
  ['a syntax error', 'import os\ndef build(:\n', 'agent', 'agent_sim.py:2  has a syntax error'],
  [
    'a missing package',
    '\nimport not_installed\n',
    'config',
    /agent_sim.py:2 {2}.* cannot import not_installed.*agent.python/,
  ],
  [
    'a module with no agent',
    'x = 1\n',
    'config',
    'agent_sim.py  defines no agent: put @audiosim.livekit_agent',
  ],
] as const)('%s costs one call, and the message has the place', async ([, source, who, message]) => {
  const { error } = await pythonProject(source).play(CALL);
  expect(error?.class).toBe(who);
  expect(error?.message).toMatch(message);
  expect((await pythonProject(plainAgent('return "well"')).play(CALL)).state).toBe('well');
});

test("a traceback starts at the user's code and lies under its turn", async () => {
  const { logs } = await pythonProject(plainAgent('await asyncio.sleep(0.3)\n1 / 0')).play(CALL);
  expect(logs).toEqual([
    { turn: 1, text: expect.stringMatching(/^Traceback.*\n {2}File "agent_sim.py", line 7, in work/) },
  ]);
});

test('an interpreter that is missing, or is not Python, is a wrong setting', async () => {
  const { dir, play } = pythonProject(plainAgent('pass'), { fake: '#!/bin/sh\nexit 9\n' });
  chmodSync(join(dir, 'fake'), 0o755);
  const errorWith = async (python: string) => (await play(CALL, { python })).error;
  expect(await errorWith('no-such-python')).toEqual({
    class: 'config',
    message: expect.stringContaining('no-such-python was not found. Set agent.python'),
  });
  expect((await errorWith('./fake'))?.message).toContain(
    'is not a working Python interpreter: it ended with status 9',
  );
});

test("the interpreter is agent.python, else the project's .venv, else python3", () => {
  const dir = folderWith({ '.git/HEAD': '', 'bot/sim/agent_sim.py': '' });
  const module = join(dir, 'bot/sim/agent_sim.py');
  expect(findInterpreter(undefined, dir, module)).toBe('python3');
  mkdirSync(join(dir, 'bot/.venv/bin'), { recursive: true });
  writeFileSync(join(dir, 'bot/.venv/pyvenv.cfg'), '');
  symlinkSync(PYTHON, join(dir, 'bot/.venv/bin/python'));
  expect(findInterpreter(undefined, dir, module)).toBe(join(dir, 'bot/.venv/bin/python'));
  expect(findInterpreter('env/bin/python', dir, module)).toBe(join(dir, 'env/bin/python'));
  expect(findInterpreter('python3.12', dir, module)).toBe('python3.12');
});

test('a blocked event loop costs one case of a run, and no interpreter outlives the run', async () => {
  const note = 'print(os.getpid(), file=open("pids", "a"), flush=True)';
  const cwd = folderWith({
    'package.json': '{}',
    'stuck.py': plainAgent(`${note}\nawait asyncio.sleep(0.3)\nthreading.Event().wait()`, 'import threading'),
    'well.py': plainAgent(`${note}\nreturn "well"`),
    'calls.yaml': JSON.stringify({
      scenarios: ['stuck', 'well'].map((label) => ({
        label,
        agent: { module: `${label}.py`, python: PYTHON },
        first_speaker: 'caller',
        ...CALL,
      })),
    }),
  });
  const { status, stdout } = await audiosim(['run', 'calls.yaml', '--json', '--workers', '1'], {
    cwd,
    env: { AUDIOSIM_WATCHDOG: '3s' },
  });
  const [stuck, well] = JSON.parse(stdout).cases;
  expect(status).toBe(3);
  expect(stuck.error.message).toContain('stuck.py:8, which blocks the event loop');
  expect(well.state).toBe('well');
  const pids = readFileSync(join(cwd, 'pids'), 'utf8').trim().split('\n');
  expect(pids).toHaveLength(2);
  const isRunning = (pid: string) =>
    !/^(Z|$)/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString().trim());
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
});
