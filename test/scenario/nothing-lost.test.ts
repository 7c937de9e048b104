import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { describeStandIn } from '../../src/cli/run/stand-in.ts';
import { scenarioOf } from '../../src/scenario/case.ts';
import { movedTo, writeScenarioFile } from '../../src/scenario/write.ts';
import { folderWith } from '../support/cli.ts';
import { casesOf } from '../support/play.ts';

const turns = [{ say: 'hello' }];
const load = (cwd: string, path: string) => loadCheckedCases([path], { transport: 'loopback', cwd });

test("setting one field of the user's data keeps the fields beside it", () => {
  const [only] = casesOf(
    {
      userdata: { order: { id: 7, paid: true } },
      tools: { reserve: { returns: { reference: 'A7', seats: 1 } } },
      matrix: { 'tools.reserve.returns.seats': [2] },
      turns,
    },
    { set: ['userdata.order.paid=false'] },
  );
  expect(only!.written).toMatchObject({
    userdata: { order: { id: 7, paid: false } },
    tools: { reserve: { returns: { reference: 'A7', seats: 2 } } },
  });
});

test('setting a mapping drops only the axes of the matrix that it names', () => {
  const suite = { matrix: { 'stt.latency': ['100ms', '200ms'] }, turns };
  expect(casesOf(suite, { set: ['stt={ numbers: digits }'] })).toHaveLength(2);
  expect(casesOf(suite, { set: ['stt={ latency: 1s }'] })).toHaveLength(1);
});

test("setting an item of a list beats the transport's override of that list", () => {
  const llm = { rules: [{ when: 'hello', say: 'one' }] };
  const [only] = casesOf({ llm, transports: { loopback: { llm } }, turns }, { set: ['llm.rules.1.say=two'] });
  expect(scenarioOf(only!).llm).toMatchObject({ rules: [{ say: 'two' }] });
});

test('a linked folder is searched, and a loop of links ends', () => {
  const cwd = folderWith({ 'suite/a.yaml': 'turns: [{ say: a }]', 'common/b.yaml': 'turns: [{ say: b }]' });
  symlinkSync('../common', join(cwd, 'suite/common'));
  symlinkSync('../suite', join(cwd, 'common/back'));
  expect(load(cwd, 'suite').map(({ id }) => id)).toEqual(['a/a', 'b/b']);
});

test.each([{ reply: { contains: [] } }, { reply: { any_of: [] } }, { heard: {} }])(
  'the check %j, which asks for nothing, is refused',
  (stated) => {
    expect(() => casesOf({ turns: [{ say: 'hello', expect: stated }] })).toThrow('is empty');
  },
);

test('pauses that add up to more than the longest call are refused before any audio is made', () => {
  const say = (pauses: number) => `one${' [pause 10min] two'.repeat(pauses)}`;
  expect(casesOf({ turns: [{ say: say(24) }] })).toHaveLength(1);
  expect(() => casesOf({ turns: [{ say: say(24) }, { silence: '1s' }] })).toThrow(/turn 2 .* 4 hours/);
});

test.each(['kept.yaml', 'kept.json'])('a scenario saved as %s reads back as it was', (name) => {
  const cwd = folderWith({});
  const scenario = { label: 'quoted', turns: [{ say: '“Hamlet”' }, { say: 'One, ‘two’, three' }] };
  writeScenarioFile(join(cwd, name), scenario, ['a comment']);
  expect(load(cwd, name)[0]!.written).toEqual(scenario);
});

test.each([
  [{ turns: ['hello'] }, '"- say: Hello"'],
  [{ turns, agent: './agent.ts' }, '{ module:'],
  [{ turns: [{ say: 'hi', mishear: { replace: 'hi', with: 'high' } }] }, 'mishear: [{'],
  [{ turns: [{ say: 'hi', expect: { reply: 'hello' } }] }, '{ contains:'],
  [{ turns: [{ say: 'hi [coughs] there' }] }, '"- sound: cough"'],
])('the slip in %j is shown its right form', (scenario, form) => {
  expect(() => casesOf(scenario)).toThrow(form);
});

test('a run says so when the built-in agent stands in for one that the scenario names', () => {
  expect(describeStandIn(casesOf({ agent: { name: 'desk' }, turns }))).toContain('--transport livekit');
  expect(describeStandIn(casesOf({ turns }))).toBeUndefined();
});

test("the files in an agent's command follow a scenario that is saved elsewhere", () => {
  const cwd = folderWith({ 'agent.py': '' });
  const running = (command: string | string[]) => ({ transports: { console: { agent: { command } } } });
  expect(movedTo(join(cwd, 'kept/call.yaml'), running('python agent.py dev'), cwd)).toEqual(
    running(['python', '../agent.py', 'dev']),
  );
});

test('--set need only suit the cases that run', () => {
  const scenarios = [
    { label: 'long', turns: [...turns, ...turns] },
    { label: 'short', turns },
    { label: 'silent', turns: [...turns, { silence: '1s' }] },
  ];
  const cwd = folderWith({ 'a.json': JSON.stringify({ scenarios }) });
  const chosen = (filter: string) =>
    loadCheckedCases(['a.json'], { transport: 'loopback', cwd, filter, set: ['turns.2.say=bye'] });
  expect(chosen('long')[0]!.written.turns).toEqual([{ say: 'hello' }, { say: 'bye' }]);
  expect(() => chosen('short')).toThrow('turns has 1 items');
});
