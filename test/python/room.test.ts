import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { audiosim } from '../support/cli.ts';
import { livekitServer } from '../support/livekit-server.ts';
import { needsPython, PYTHON } from '../support/python.ts';

needsPython();

test('a Python module joins a real room', { timeout: 120_000 }, async (context) => {
  const { env } = await livekitServer(context);
  const args = [
    'run',
    '--transport',
    'livekit',
    '--filter',
    'a refund is paid',
    '--set',
    `agent.python=${PYTHON}`,
  ];
  const { status, stdout } = await audiosim(args, { cwd: join(PACKAGE_ROOT, 'examples/pipecat'), env });
  expect(stdout).toContain('issue_refund(dollars: 15)');
  expect(status, stdout).toBe(0);
});
