import { afterEach, expect, test, vi } from 'vitest';
import { erroredCase } from '../../src/call/errored.ts';
import { Scrubber } from '../../src/artifact/scrub.ts';
import { rerunCommand } from '../../src/cli/rerun.ts';
import { casesOf, play } from '../support/play.ts';

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ['at run (/app/src/agent.ts:3:1)', 'at run (src/agent.ts:3:1)'],
  ['file:///app/agent.ts', 'agent.ts'],
  ['\u001b[90m/app/agent.ts', '\u001b[90magent.ts'],
  ['working in /app.', 'working in ..'],
  ['https://example.com/app/orders', 'https://example.com/app/orders'],
  ['/app/src/app/page.ts', 'src/app/page.ts'],
  ['/apple /app.js', '/apple /app.js'],
])('in a project at /app, %j is stored as %j', (text, stored) => {
  expect(new Scrubber('/app').text(text)).toBe(stored);
});

test('a secret is taken out when it is a key, and when it begins with a slash', () => {
  vi.stubEnv('SHOP_SECRET', '/k3JhQ9+aZx81LmNp0');
  expect(new Scrubber('/app').data({ '/k3JhQ9+aZx81LmNp0': 1 })).toEqual({ '[SHOP_SECRET]': 1 });
});

test("a test database's password does not blank that word in a transcript", () => {
  vi.stubEnv('POSTGRES_PASSWORD', 'password');
  expect(new Scrubber('/app').text('reset my password')).toBe('reset my password');
});

test('a secret given to --set is in no result and no repeated command', async () => {
  vi.stubEnv('SHOP_TOKEN', 'sk-12345678');
  const scenario = { turns: [{ silence: '20ms' }] };
  const set = ['userdata.token=sk-12345678'];
  const [testCase] = casesOf(scenario, { set });
  for (const stored of [await play(scenario, { set }), erroredCase(testCase!, new Error('no')).result]) {
    expect(stored.scenario.userdata).toEqual({ token: '[SHOP_TOKEN]' });
  }
  expect(rerunCommand({ command: 'run', path: undefined, flags: { transport: 'loopback', set } })).toContain(
    'token=[SHOP_TOKEN]',
  );
});

test("a project's folder is taken out of a file URL that escapes it", () => {
  expect(new Scrubber('/my café').text('file:///my%20caf%C3%A9/agent.ts')).toBe('agent.ts');
});
