import { describe, expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { failuresOf } from '../faults/faults.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { calls, file, repliesOf, toolsOf } from './calls.ts';
import { CLINIC, CLINIC_REPLIES, CLINIC_TOOLS } from './clinic.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const LONG = 'We open at nine on weekdays. We shut at five in the afternoon. We rest on Sundays.';
const UNSPACED = '我们早上九点开门。我们下午五点关门。星期天我们休息。';
const timed = (llm: object, otherwise = LONG) => ({
  llm: { otherwise },
  turns: [{ say: 'When do you open', llm }],
});

/** Twenty words at this pace take four seconds, of which the first sentence takes little more than one. */
async function expectTiming(agent: object, opening: object) {
  const scenarios = [
    {},
    { pace: '200ms' },
    { stall: '2s' },
    { fault: 'fails', fault_after: 6 },
    { fault: 'fails' },
  ];
  const [plain, paced, stalled, cut, dead, chinese] = await calls(
    agent,
    ...scenarios.map((llm) => ({ ...opening, ...timed(llm) })),
    { ...opening, ...timed({ pace: '200ms' }, UNSPACED) },
  );
  const later = (result?: CaseResult) =>
    result!.turns[0]!.timing.latency_ms! - plain!.turns[0]!.timing.latency_ms!;
  expect(repliesOf(paced!)).toEqual([LONG]);
  expect(later(paced)).toBeGreaterThan(900);
  expect(later(paced)).toBeLessThan(2000);
  // Each sentence takes 1.6 s. LiveKit's markdown filter holds a full stop until the next one.
  expect(later(chinese)).toBeGreaterThan(1200);
  expect(later(chinese)).toBeLessThan(3400);
  expect(Math.abs(later(stalled) - 2000)).toBeLessThan(60);
  expect(repliesOf(cut!).join('')).not.toContain('five');
  expect(failuresOf(dead!)).toEqual([expect.stringMatching(/^answer scripted: the LLM failed/)]);
}

describe.each([
  ['LiveKit Node', { module: file('clinic.ts') }],
  ['LiveKit Python', { entry: file('clinic.py'), python: PYTHON }],
])('%s', (_name, agent) => {
  if ('python' in agent) needsPython();

  test('follows a lookup, a task and a handoff, and fails by its checks when a mishearing leads it astray', async () => {
    const astray = {
      ...CLINIC,
      stt: { mishear: [{ replace: 'second', with: 'seconds' }] },
      expect: { required_tools: [{ name: 'book' }] },
    };
    const unfinished = {
      ...CLINIC,
      turns: [CLINIC.turns[0], { say: 'The first one', expect: { tools: ['book'] } }],
    };
    const typo = {
      first_speaker: 'caller',
      llm: { rules: [{ when: 'visit', call: { name: 'get_times' } }] },
      turns: [CLINIC.turns[0]],
    };
    const [whole, lost, open, wrong] = await calls(agent, CLINIC, astray, unfinished, typo);
    expect(failuresOf(whole!)).toEqual([]);
    expect(toolsOf(whole!)).toEqual(CLINIC_TOOLS);
    expect(repliesOf(whole!)).toEqual(CLINIC_REPLIES);
    expect(whole!.state).toEqual({ summary: 'A payment.' });
    expect(failuresOf(lost!)).toContainEqual(expect.stringMatching(/^required_tools .*heard as seconds/));
    expect(repliesOf(open!)[1]).toBe('Who is it for?');
    expect(failuresOf(open!)).toEqual([expect.stringMatching(/^tools tool_cancelled/)]);
    expect(failuresOf(wrong!)).toEqual([expect.stringMatching(/^rule_tools not_offered: .*typo/)]);
  }, 120_000);

  test('credits an answer that waited for a slow tool to the line that it answers', async () => {
    const [result] = await calls(agent, {
      first_speaker: 'caller',
      llm: { rules: [{ when: 'visit', call: { name: 'list_slots' } }], otherwise: 'At nine.' },
      tools: { list_slots: { takes: '5s' } },
      turns: [
        { say: 'I need a visit' },
        { say: 'When do you open', start: { after: 'tool_started', by: '500ms' } },
      ],
    });
    expect(repliesOf(result!)).toEqual([null, 'At nine.']);
  }, 120_000);

  test(
    'speaks a paced reply by the sentence, and meets a stall or a failure',
    () => expectTiming(agent, { first_speaker: 'caller' }),
    120_000,
  );
});

test('a reply that the LLM broke off is not complete, unless the agent asks again', async () => {
  const line = { say: 'When do you open', expect: { reply: { complete: true } } };
  const [cut, retried] = await calls(
    { module: file('clinic.ts') },
    ...[8, 0].map((fault_after) => ({
      first_speaker: 'caller',
      llm: { otherwise: LONG, pace: '50ms', fault: 'fails', fault_after, fault_times: 1 },
      turns: [line],
    })),
  );
  expect(failuresOf(cut!)).toEqual([expect.stringMatching(/^reply scripted: .*mid-reply/)]);
  expect(failuresOf(retried!)).toEqual([]);
}, 120_000);

describe('Pipecat', () => {
  needsPython();
  const agent = { entry: file('clinic_flow.py'), python: PYTHON };

  test('follows Flows nodes under turn markers, and answers a classifier', async () => {
    const rules = [
      { when: 'hold on', say: '○' },
      { when: 'table', in: 'welcome', call: { name: 'start_booking' } },
      { asked: 'how many', say: 'How many?' },
      { when: '{size:number}', call: { name: 'set_party', args: { size: '{size}' } } },
      { asked: '{anything}', in: 'done', say: 'Table {results.set_party.table} for {size}.' },
    ];
    const turns = [
      { say: 'I would like a table for two.' },
      { say: 'Please hold on.', expect: { reply: 'none' } },
      { say: 'We are four people.' },
    ];
    const [plain, judged] = await calls(
      agent,
      { llm: { greeting: 'Hello.', rules }, turns },
      { llm: { greeting: 'Hello.', rules: [...rules, { side: 'judge the mood', say: 'angry' }] }, turns },
    );
    expect(failuresOf(plain!)).toEqual([]);
    expect(repliesOf(plain!).filter(Boolean)).toEqual(['How many?', 'Table 14 for 4.']);
    expect(plain!.state).toEqual({ current_node: 'done', size: 4, mood: '{"mood":"calm"}' });
    expect(judged!.state).toMatchObject({ mood: '{"mood":"angry"}' });
  }, 120_000);

  test(
    'speaks a paced reply by the sentence, and meets a stall or a failure',
    () => expectTiming(agent, {}),
    120_000,
  );
});
