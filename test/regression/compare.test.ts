import { expect, test } from 'vitest';
import { baselineAsJson, baselineOf } from '../../src/artifact/baseline.ts';
import type { CaseResult } from '../../src/artifact/run.ts';
import { compare, hasRegression } from '../../src/regression/compare.ts';
import { play } from '../support/play.ts';

const ORDER = {
  label: 'order',
  llm: {
    rules: [{ when: '{n:number} tickets', call: { name: 'reserve', args: { n: '{n}' } }, say: 'Done.' }],
  },
  tools: { reserve: {} },
  turns: [{ say: 'Hello [pause 300ms] I need two tickets for Tuesday' }],
};

const between = (before: CaseResult[], after: CaseResult[]) => compare(baselineOf(before), baselineOf(after));
const after = async (...set: string[]) => between([await play(ORDER)], [await play(ORDER, { set })]);

test('a run has no finding against its own baseline, in any order', async () => {
  const cases = [await play(ORDER), await play({ ...ORDER, label: 'another' })];
  const stored = JSON.parse(baselineAsJson(baselineOf(cases)));
  expect(compare(stored, baselineOf(cases.toReversed()))).toEqual({ findings: [], drift: [] });
  expect(baselineAsJson(baselineOf(cases.toReversed()))).toBe(baselineAsJson(baselineOf(cases)));
});

test('a new mishearing is one finding, with both texts', async () => {
  expect((await after('stt.mishear=[{ replace: Tuesday, with: Thursday }]')).findings).toMatchObject([
    {
      type: 'new_mismatch',
      case: 'scenario/order',
      turn: 1,
      baseline: 'Hello I need two tickets for Tuesday',
      current: 'Hello I need two tickets for Thursday',
      regression: true,
    },
  ]);
});

test('200 ms more endpointing is one finding, and 40 ms is none', async () => {
  const { findings } = await after('endpointing.min_delay=700ms');
  expect(findings).toMatchObject([{ type: 'latency', turn: 1, regression: true }]);
  expect(Number(findings[0]!.current) - Number(findings[0]!.baseline)).toBe(200);
  expect((await after('endpointing.min_delay=540ms')).findings).toEqual([]);
});

test('a split turn is one finding', async () => {
  const { findings } = await after('turns.1.say=Hello [pause 700ms] I need two tickets for Tuesday');
  expect(findings).toMatchObject([
    { type: 'turn_count', turn: 1, baseline: 1, current: 2, regression: true },
  ]);
});

test('a lost tool call is one finding', async () => {
  expect((await after('llm.rules=[]')).findings).toMatchObject([
    {
      type: 'tool_calls',
      baseline: [{ name: 'reserve', arguments: { n: 2 } }],
      current: [],
      regression: true,
    },
  ]);
});

test('a deleted case is a regression, and an added one is not', async () => {
  const cases = [await play(ORDER)];
  expect(between(cases, []).findings).toMatchObject([{ type: 'case_gone', regression: true }]);
  expect(between([], cases).findings).toMatchObject([{ type: 'case_added', regression: false }]);
});

test('a fixed mishearing and a quicker reply are findings but no regressions', async () => {
  const worse = await play(ORDER, { set: ['stt.mishear=[{ drop: Hello }]', 'endpointing.min_delay=1s'] });
  const comparison = between([worse], [await play(ORDER)]);
  expect(comparison.findings.map(({ type }) => type)).toEqual(['fixed_mismatch', 'latency']);
  expect(hasRegression(comparison)).toBe(false);
});

test('a changed state names its key', async () => {
  const result = await play(ORDER);
  const { findings } = between(
    [{ ...result, state: { a: 1, b: 2 } }],
    [{ ...result, state: { b: 3, a: 1 } }],
  );
  expect(findings).toMatchObject([
    { type: 'state', baseline: 2, current: 3, message: 'state.b is 3, and was 2' },
  ]);
});

test('a check that breaks with nothing else changed is still a finding', async () => {
  const { findings } = await after('turns.1.expect={ reply: { contains: sorry } }');
  expect(findings).toMatchObject([{ type: 'check', turn: 1, regression: true }]);
});

test('a line added to the script does not disturb the lines after it', async () => {
  const longer = await play({ ...ORDER, turns: [{ say: 'Good morning' }, ...ORDER.turns] });
  expect(between([await play(ORDER)], [longer]).findings).toMatchObject([
    { type: 'script', turn: 1, regression: false },
  ]);
});

test('a call in real time gets a wider tolerance, and shows its drift', async () => {
  const slower = await play(ORDER, { set: ['endpointing.min_delay=700ms'] });
  expect(between([await play(ORDER)], [{ ...slower, clock: 'wall', transport: 'livekit' }])).toEqual({
    findings: [],
    drift: [{ case: 'scenario/order', turn: 1, endpoint_ms: 200, latency_ms: 200 }],
  });
});

const PAYMENT = {
  llm: {
    rules: [
      { when: '{n:number} tickets', call: { name: 'reserve', args: { n: '{n}' } }, say: 'Shall I confirm?' },
      { when: 'yes', call: { name: 'pay' }, say: 'Paid.' },
    ],
  },
  tools: { reserve: {}, pay: {} },
  turns: [
    { say: 'Two tickets' },
    { say: 'Yes please', if: { reply: { contains: 'confirm' } }, expect: { tools: ['pay'] } },
  ],
};

test('a tool call that is lost with a skipped line is a regression', async () => {
  const now = await play(PAYMENT, { set: ['tools.reserve={ fails: down }'] });
  const { findings } = between([await play(PAYMENT)], [now]);
  expect(findings.filter(({ regression }) => regression)).toMatchObject([
    { type: 'tool_calls', turn: 2, baseline: [{ name: 'pay' }], current: [] },
  ]);
});

test('a known failure that is fixed is no regression, even while the file still lists it', async () => {
  const known = {
    ...PAYMENT,
    known_failure: { reason: 'mishears', checks: ['tools'] },
    turns: [{ say: 'Two tickets', expect: { tools: [{ name: 'reserve', args: { n: 2 } }] } }],
  };
  const was = await play(known, { set: ['turns.1.mishear=[{ replace: two, with: ten }]'] });
  expect(was.status).toBe('known_failure');
  for (const set of [[], ['known_failure=null']])
    expect(hasRegression(between([was], [await play(known, { set })]))).toBe(false);
  expect(
    hasRegression(between([was], [await play(known, { set: ['expect.forbidden_tools=[reserve]'] })])),
  ).toBe(true);
});
