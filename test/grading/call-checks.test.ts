import { expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { BOX_OFFICE, check, failures, Script } from './rig.ts';

function call(written: object, onTurn: object = {}) {
  return new Script({ turns: [{ say: 'hello', expect: onTurn }], ...written })
    .line(0, 1)
    .final(500, 'hello', [1, 0, 1])
    .commit(800, 'hello');
}

test.each([
  [{ count: 15 }, { count: '15', extra: 1 }, true],
  [{ count: '15' }, { count: 15 }, true],
  [{ code: '0042' }, { code: 42 }, false],
  [{ code: 42 }, { code: '0042' }, false],
  [{ count: 0 }, { count: '' }, false],
  [{ paid: true }, { paid: 'true' }, false],
  [{ who: { name: 'Ann' } }, { who: { name: 'Ann', age: 3 } }, true],
  [{ who: { name: 'Ann' } }, { who: { name: 'ann' } }, false],
  [{ seats: [{ row: 1 }] }, { seats: [{ row: 1, seat: 2 }] }, true],
  [{ seats: [1] }, { seats: [1, 2] }, false],
  [{ note: null }, {}, true],
  [{ toString: null }, {}, true],
])('the arguments %j against %j match: %s', (args, actual, holds) => {
  const result = call({}, { tools: [{ name: 'book', args }] })
    .tool(900, 'book', actual)
    .grade();
  expect(result.status).toBe(holds ? 'passed' : 'failed');
});

test.each([
  [['a', 'c'], 'passed'],
  [['c', 'a'], 'failed'],
  [['a', 'a'], 'failed'],
  [[], 'failed'],
])('the tools %j against calls of a, b and c have %s', (tools, status) => {
  expect(call({}, { tools }).tool(900, 'a').tool(910, 'b').tool(920, 'c').grade().status).toBe(status);
});

test('a forbidden tool is forbidden only with the arguments given', () => {
  const forbid = (count: number) =>
    call({ expect: { required_tools: ['book'], forbidden_tools: [{ name: 'book', args: { count } }] } })
      .tool(900, 'book', { count: 16 })
      .grade();
  expect(failures(forbid(60))).toEqual([]);
  expect(check(forbid(16), 'forbidden_tools')).toMatchObject({
    status: 'failed',
    actual: 'book(count: 16) in turn 1',
  });
});

test.each([
  [{ booking: { day: 'Monday' } }, 'passed'],
  [{ refund: null }, 'passed'],
  [{ booking: null }, 'failed'],
  [{ paid: null }, 'failed'],
  [{ booking: { day: 'Friday' } }, 'failed'],
  [{ refund: 0 }, 'failed'],
])('the expected state %j has %s', (state, status) => {
  const actual = { booking: { day: 'Monday', hour: 9 }, paid: false };
  expect(call({ expect: { state } }).grade({ state: actual }).status).toBe(status);
});

test('frames, events, fields and classes are ordered on one sequence, within a turn and over the call', async () => {
  const spoke = { event: 'transcript_final', role: 'agent' };
  const result = await play({
    ...BOX_OFFICE,
    turns: [
      { say: 'hello', expect: { order: ['realtime_tool_call'] } },
      {
        say: 'two tickets',
        expect: {
          order: ['AudioRawFrame', 'TranscriptionFrame', 'turn_committed', 'FunctionCallResultFrame', spoke],
        },
      },
    ],
    expect: {
      required_events: [
        'realtime_frame',
        'realtime_transcript',
        'realtime_lifecycle',
        'realtime_tool_response',
        { frame_type: 'FunctionCallFrame', arguments: { count: 2 } },
      ],
      order: ['FunctionCallResultFrame', spoke, 'EndFrame', 'session_closed'],
    },
  });
  expect(failures(result)).toEqual(['order@1', 'order']);
  expect(check(result, 'order')?.actual).toMatch(
    /^transcript_final\(role: "agent"\) \d+ ms before FunctionCallResultFrame$/,
  );
});

test('keys are checked as the agent received them', async () => {
  const result = await play({
    ...BOX_OFFICE,
    turns: [
      { dtmf: '12#', expect: { dtmf: '12#' } },
      { dtmf: '9', expect: { dtmf: '6' } },
    ],
    expect: { dtmf: '12#9' },
  });
  expect(failures(result)).toEqual(['dtmf@2']);
});

test('too many handoffs fail, with the path that the call took', () => {
  const result = (max_handoffs: number) =>
    call({ max_handoffs })
      .emit(900, { event: 'agent_handoff', from_agent: 'sales', to_agent: 'billing' })
      .emit(950, { event: 'agent_handoff', from_agent: 'billing', to_agent: 'sales' })
      .grade();
  expect(result(2).status).toBe('passed');
  expect(check(result(1), 'max_handoffs')).toMatchObject({
    status: 'failed',
    why: 'the call went sales → billing → sales',
  });
});

test("an agent's own verdict fails the call", () => {
  const result = call({}).emit(900, { event: 'agent_verdict', passed: false, reason: 'no booking' }).grade();
  expect(check(result, 'agent_verdict')).toMatchObject({ status: 'failed', why: 'no booking' });
});

test.each([
  ['exactly the named check fails', { turns: 2 }, 'known_failure', undefined],
  ['nothing fails', {}, 'failed', 'no failure of turns'],
  ['another check fails too', { turns: 2, heard: { text: 'bye' } }, 'failed', 'a failure of heard'],
])('a known failure in which %s', (_, onTurn, status, actual) => {
  const result = call({ known_failure: { reason: 'it splits', checks: ['turns'] } }, onTurn).grade();
  expect([result.status, check(result, 'known_failure')?.actual]).toEqual([status, actual]);
});
