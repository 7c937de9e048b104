import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLINIC, CLINIC_TOOLS } from '../flows/clinic.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { call } from './rig.ts';

needsPython();

test('a flow with a task and a handoff makes the same tool calls over console as on loopback', async () => {
  const agent = { command: [PYTHON, join(import.meta.dirname, '../flows/agents/clinic.py')] };
  const { error, log, turns } = await call('console', { ...CLINIC, linger: 0, timeout: '30s', agent });
  expect(error, log).toBeNull();
  expect(turns.flatMap((turn) => turn.tool_calls.map((tool) => [tool.name, tool.arguments]))).toEqual(
    CLINIC_TOOLS,
  );
}, 180_000);
