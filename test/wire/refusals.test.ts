import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/scenario/case.ts';
import { casesOf } from '../support/play.ts';

const agent = { command: 'python agent.py', url: 'ws://127.0.0.1:7860/ws' };
const load = (transport: string, keys: object) =>
  casesOf({ agent, turns: [{ say: 'Hello' }], ...keys }, { transport });

test.each([
  ['console', { agent: {} }, 'agent.command is needed on console'],
  ['pipecat', { agent: {} }, 'agent.url is needed on pipecat'],
  ['twilio', { agent: { url: 'ws://127.0.0.1:{port}' } }, 'agent.command is needed on twilio'],
  ['twilio', { agent: { url: 'https://example.com/twiml' } }, 'must be the address of a WebSocket'],
  ['console', { tools: { reserve: {} } }, 'add transports: { console: { tools: null } }'],
  ['pipecat', { endpointing: { min_delay: '1s' } }, 'add transports: { pipecat: { endpointing: null } }'],
  ['twilio', { userdata: { a: 1 } }, 'add transports: { twilio: { userdata: null } }'],
  ['console', { turns: [{ dtmf: '1' }] }, 'with as: tones'],
  [
    'twilio',
    { tts: 'own', turns: [{ say: 'No', start: { after: { agent_says: 'sixty' } } }] },
    'use agent_speaking',
  ],
  ['console', { agent: { command: 'cd src && python agent.py' } }, 'without a shell, so & means nothing'],
  ['console', { agent: { command: 'DEBUG=1 python agent.py' } }, 'write env DEBUG=…'],
  ['console', { agent: { command: 'python "my agent.py' } }, 'never closed'],
  ['console', { agent: { command: ' ' } }, 'must name a program'],
])('on %s, %j is refused before any call', (transport, keys, message) => {
  expect(() => load(transport, keys)).toThrow(message);
});

test('the override that a refusal shows settles it', () => {
  expect(load('console', { tools: { reserve: {} }, transports: { console: { tools: null } } })).toHaveLength(
    1,
  );
});

test('a command is split at spaces outside quotes, and nothing in it is expanded', () => {
  const [testCase] = load('console', { agent: { command: `node  "my agent.js" --say='$HOME; "x"' * ''` } });
  expect(scenarioOf(testCase!).agent.command).toEqual(['node', 'my agent.js', '--say=$HOME; "x"', '*', '']);
});
