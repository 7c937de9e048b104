import { expect, test } from 'vitest';
import { defineAgent } from '../../src/agents/define.ts';
import { runScenario, runSuite } from '../../src/api/run.ts';
import { type LoadOptions, loadCheckedCases } from '../../src/call/load.ts';
import { audiosim, folderWith } from '../support/cli.ts';

const HELLO = 'turns: [{ say: hello }]\n';
const load = (content: string, options: Partial<LoadOptions> = {}) =>
  loadCheckedCases(['a.yaml'], {
    cwd: folderWith({ 'a.yaml': content, 'a.sim.ts': '' }),
    transport: 'loopback',
    ...options,
  });

test.each(['', ' ', '#1'])('--set with the value %j is refused', (value) => {
  expect(() => load(HELLO, { set: [`agent.module=${value}`] })).toThrow('--set agent.module  has no value');
});

test('--set with null removes a key', () => {
  expect(load(`${HELLO}timeout: 3s`, { set: ['timeout=null'] })[0]!.written).not.toHaveProperty('timeout');
});

test.each([
  ['agent: { url: "ws://127.0.0.1:1/ws" }', 'pipecat or twilio or pipecat-eval'],
  ['agent: { command: "false" }', 'console'],
  ['agent: { name: desk }', 'livekit'],
  ['transports: { console: { agent: { command: "false" } } }', 'console'],
])('%s needs its transport, or loopback by name', (agent, transport) => {
  expect(() => load(HELLO + agent, { isTransportAssumed: true })).toThrow(`Add --transport ${transport},`);
  expect(load(HELLO + agent)).toHaveLength(1);
});

test('a module beside a command needs no transport, and a room is no way to reach a URL', () => {
  expect(
    load(`${HELLO}agent: { module: a.sim.ts, command: "false" }`, { isTransportAssumed: true }),
  ).toHaveLength(1);
  expect(() => load(`${HELLO}agent: { url: "ws://127.0.0.1:1/ws" }`, { transport: 'livekit' })).toThrow(
    'pipecat or twilio',
  );
});

test.each([['run'], ['checkup'], ['hunt'], ['sweep', '--vary', 'seed=1,2'], ['probe', '--candidate', 'a']])(
  '%s exits 2 when the transport was forgotten',
  async (...command) => {
    const cwd = folderWith({ 'scenarios/a.yaml': `${HELLO}agent: { command: "false" }` });
    expect(await audiosim(command, { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Add --transport console'),
    });
  },
);

test('the API refuses to pass over an agent, be it named or inline', async () => {
  const scenario = { agent: { command: 'false' }, turns: [{ silence: '20ms' }] };
  await expect(runScenario(scenario)).rejects.toThrow('--transport console');
  expect((await runScenario(scenario, { transport: 'loopback' })).agent).toBe('the built-in agent');
  await expect(
    runScenario(scenario, { transport: 'console', agent: defineAgent(() => ({})) }),
  ).rejects.toThrow('in place of the inline agent');
});

test.each([
  ['expect:\n  required_tools:\n', 'a.yaml:3:3  required_tools is blank'],
  ['expect:\n  greeting:\n    contains: #1 pizza\n    not_contains: sorry', 'a.yaml:4:5  contains is blank'],
  ['expect:\n', 'a.yaml:2:1  expect is blank'],
  ['agent:\n  module:\n', 'a.yaml:3:3  module is blank'],
  ['timeout: 1s\nTimeout: 2s', 'a.yaml:3:1  Timeout replaces timeout'],
  ['expect: { forbidden_tools: [] }', 'a.yaml:2:11  expect.forbidden_tools is empty'],
  ['expect: { greeting: { matches: "" } }', 'a.yaml:2:23  expect.greeting.matches is empty'],
])('%j loads, with a warning', (rest, warning) => {
  expect(load(HELLO + rest)[0]!.warnings).toEqual([expect.stringContaining(warning)]);
});

test('null, no tools on a turn, and data of the user draw no warning', () => {
  const content =
    'turns: [{ say: hi, expect: { tools: [] } }]\nexpect: { required_tools: null }\nuserdata: { a: 1, A: 2, expect: }';
  expect(load(content)[0]!.warnings).toBeUndefined();
});

const THREE = {
  turns: [{ silence: '20ms' }],
  scenarios: [{ label: 'one', tags: 'x' }, { label: 'two' }, { label: 'three' }],
};

test('a warning stays with its own scenario', () => {
  const cases = load(`${HELLO}scenarios:\n  - label: a\n  - label: b\n    expect:\n`);
  expect(cases.map(({ warnings }) => warnings?.length)).toEqual([undefined, 1]);
});

test('filters add up, and a filter or a tag that matches nothing is reported', async () => {
  const run = await runSuite(THREE, { filter: ['three', 'one', 'four'] });
  expect(run.cases.map(({ label }) => label)).toEqual(['one', 'three']);
  expect(run.warnings).toEqual([expect.stringContaining('--filter four')]);
  expect((await runSuite(THREE, { tags: ['x', 'y'] })).warnings).toEqual([
    expect.stringContaining('--tag y'),
  ]);
});

const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));
const MATRIX = `matrix:\n${times(4, (index) => `  userdata.k${index}: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n`).join('')}`;

test.each([
  ['16 MB', `${HELLO}userdata:\n  a: &a ${'x'.repeat(100_000)}\n  b: [${times(200, () => '*a').join()}]`],
  ['50000 cases', `${HELLO}${MATRIX}scenarios: [${times(6, (index) => `{ label: l${index} }`).join()}]`],
  ['100 MB', `${HELLO}${MATRIX}userdata: { a: ${'x'.repeat(20_000)} }`],
  [
    '64 levels',
    `${HELLO}userdata:\n  a0: &a0 1\n${times(200, (index) => `  a${index + 1}: &a${index + 1} [*a${index}]\n`).join('')}`,
  ],
  ['200 characters', `turns: [{ say: ${'a'.repeat(201)} }]`],
  ['200 characters', `${HELLO}llm: { greeting: ${'a'.repeat(201)} }`],
])('the limit of %s is held', (limit, content) => {
  expect(() => load(content)).toThrow(`limit of ${limit}`);
});

test('aliases and merge keys read as YAML defines them', () => {
  const [testCase] = load(
    `${HELLO}userdata:\n  a: &a { x: 1, y: 2 }\n  b: { <<: *a, y: 3 }\n  c: &a 4\n  d: *a`,
  );
  expect(testCase!.written.userdata).toEqual({ a: { x: 1, y: 2 }, b: { x: 1, y: 3 }, c: 4, d: 4 });
});
