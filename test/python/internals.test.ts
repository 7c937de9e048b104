import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { needsPython, PYTHON } from '../support/python.ts';

needsPython();

test.each([
  ['_livekit', 'livekit-agents', '_update_activity'],
  ['_pipecat', 'pipecat-ai', '_run_function_call'],
])(
  '%s keeps its private names in one list, and refuses a %s that renames any',
  async (adapter, sdk, known) => {
    const { stdout } = await promisify(execFile)(
      PYTHON,
      ['-B', join(import.meta.dirname, 'internals_check.py'), adapter],
      { env: { ...process.env, PYTHONPATH: join(PACKAGE_ROOT, 'python') } },
    );
    const { outside, renamed } = JSON.parse(stdout) as { outside: string[]; renamed: { name: string }[] };
    expect(outside).toEqual([]);
    expect(renamed.map(({ name }) => name)).toContain(known);
    const refusal = (name: string) =>
      expect.stringMatching(
        `${sdk} \\d.* has no ${name}\\).*audiosim's, not the agent's.*pip install ${sdk}==`,
      );
    expect(renamed).toEqual(renamed.map(({ name }) => ({ name, refusal: refusal(name) })));
  },
);
