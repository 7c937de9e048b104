import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { needsPython, PYTHON } from '../support/python.ts';

needsPython();

test("the Python side's own tests pass", async () => {
  const { stdout } = await promisify(execFile)(
    PYTHON,
    ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', 'tests'],
    {
      cwd: `${PACKAGE_ROOT}python`,
    },
  ).catch((error: { stdout: string }) => error);
  expect(stdout).toMatch(/\n\d+ passed in [^\n]+\n$/);
}, 300_000);
