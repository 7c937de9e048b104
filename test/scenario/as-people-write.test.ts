import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/scenario/case.ts';
import { loadCases } from '../../src/scenario/load.ts';
import { folderWith } from '../support/cli.ts';

function read(content: string | Buffer, name = 'a.yaml') {
  const cwd = folderWith({ [name]: content });
  return scenarioOf(loadCases([name], { cwd, transport: 'loopback', transports: ['loopback'] })[0]!);
}

test.each([
  ['0042', '0042'],
  ['no', 'no'],
  ['true', 'true'],
  ['1.50', '1.50'],
  ['3:30', '3:30'],
  ['1e3', '1e3'],
  ['“No, sixty: not sixteen”', 'No, sixty: not sixteen'],
  ['‘I don’t know’', 'I don’t know'],
  ['She said “no” to me', 'She said “no” to me'],
  ['"He asked: “why”, twice"', 'He asked: “why”, twice'],
  ['Hello # a comment', 'Hello'],
])('say: %s says %s', (written, said) => {
  expect(read(`turns:\n  - say: ${written}\n`).turns[0]!.say).toBe(said);
});

test('curly quotes hold a comma inside braces, and work in JSON', () => {
  expect(read('turns: [{ say: “No, sixty” }]').turns[0]!.say).toBe('No, sixty');
  expect(read('{“turns”: [{“say”: “Hello”}]}', 'a.json').turns[0]!.say).toBe('Hello');
});

test('a file from Notepad reads like a clean one', () => {
  const saved = Buffer.from('\ufeffturns:\r\n  - say: Größe zwölf\r\n', 'utf16le');
  expect(read(saved).turns[0]!.say).toBe('Größe zwölf');
});

test('a code keeps its zeros and a phone number its plus, while a count stays a number', () => {
  const scenario = read(`
caller: { attributes: { sip.phoneNumber: +15550100 } }
userdata: { code: 0042, count: 42, name: 7 }
turns: [{ say: hi }]`);
  expect(scenario.caller.attributes).toEqual({ 'sip.phoneNumber': '+15550100' });
  expect(scenario.userdata).toEqual({ code: '0042', count: 42, name: 7 });
});

test('durations become samples at 16 kHz', () => {
  const { endpointing, timeout } = read(
    'endpointing: { min_delay: 1.2s, max_delay: 2000 ms }\nturns: [{ say: hi }]',
  );
  expect([endpointing.min_delay, endpointing.max_delay, timeout]).toEqual([19_200, 32_000, 240_000]);
});

test('letter case, quoted numbers and yes for true are read as meant, but names and data keep their case', () => {
  const scenario = read(`
Endpointing: { Profile: LiveKit }
stt: { error_rate: "0.1" }
tools: { lookUp: { returns: { orderId: Yes } } }
Turns:
  - Say: Hello
  - hangup: yes`);
  expect(scenario).toMatchObject({
    endpointing: { profile: 'livekit' },
    stt: { error_rate: 0.1 },
    tools: { lookUp: { returns: { orderId: 'Yes' } } },
    turns: [{ say: 'Hello' }, { hangup: true }],
  });
});

test('a pasted Markdown fence and a comment in JSON are passed over', () => {
  expect(
    read('```json\n// the first call\n{ "turns": [{ "say": "Hello" }] }\n```\n', 'a.json').turns,
  ).toHaveLength(1);
});

test('values in a matrix are read as they would be in their own place', () => {
  const scenario = read(
    'matrix: { turns.1.say: [0042], userdata.order: [{ itemId: 007 }] }\nturns: [{ say: x }]',
  );
  expect([scenario.turns[0]!.say, scenario.userdata]).toEqual(['0042', { order: { itemId: '007' } }]);
});
