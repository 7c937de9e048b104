import { expect, test } from 'vitest';
import type { CaseOutcome } from '../../src/call/run-case.ts';
import { qualified } from '../../src/checkup/caveats.ts';
import type { Finding } from '../../src/checkup/finding.ts';
import type { Kind } from '../../src/checkup/kinds.ts';

const SWAPPED = { transport: 'loopback', replaced: [{ what: 'STT deepgram.STT', by: 'the simulated STT' }] };

const waited = (endpoint_ms: number) => ({
  transport: 'console',
  turns: Array.from({ length: 4 }, () => ({ commits: [], timing: { endpoint_ms } })),
});

test.each([
  ['late finals that a long wait on a wire hid', 4, 'passed', waited(2500), 'not_run'],
  ['late finals that a wire agent waited for', 4, 'passed', waited(1200), 'passed'],
  ['a reconnect that was ours to make', 7, 'passed', SWAPPED, 'not_run'],
  ["a reconnect by the agent's own plugin", 7, 'passed', { transport: 'twilio' }, 'passed'],
  ['a disconnect that the agent did not survive', 7, 'failed', SWAPPED, 'failed'],
  ['last words after a wire has closed', 12, 'failed', { transport: 'console' }, 'not_run'],
  ['last words lost on loopback', 12, 'failed', SWAPPED, 'failed'],
] as const)('%s', (_, number, status, result, verdict) => {
  const finding = { number, status, check: status === 'failed' ? 'heard' : undefined } as Finding;
  const outcome = { result: { turns: [], ...result } } as unknown as CaseOutcome;
  expect(qualified(finding, { number } as Kind, outcome).status).toBe(verdict);
});
