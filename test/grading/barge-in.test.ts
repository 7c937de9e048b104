import { expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { BOX_OFFICE, check, failures, Script } from './rig.ts';

function over(line: object, settings: object = {}) {
  return play({
    ...BOX_OFFICE,
    ...settings,
    turns: [{ say: 'what are your hours' }, { start: { after: 'agent_speaking', by: '600ms' }, ...line }],
  });
}

const STOP = { say: 'wait, I need two tickets', expect: { barge_in: 'yields', yield: { max: '800ms' } } };

test('an agent that stops for the caller yields about min_duration after the line began', async () => {
  const result = await over(STOP, { interruption: { min_duration: '400ms' } });
  expect(failures(result)).toEqual([]);
  expect(result.turns[0]?.reply_cut_off).toBe(true);
  const { yield_ms, talk_over_ms, false_interruptions } = result.turns[1]!.timing;
  expect(Math.abs(yield_ms! - 400)).toBeLessThanOrEqual(100);
  expect(talk_over_ms).toBeLessThanOrEqual(yield_ms!);
  expect(false_interruptions).toBe(0);
});

test('audio in a playout buffer counts against the time to yield, and is named', async () => {
  const result = await over(STOP, { channel: { outbound: { playout_buffer: '1s' } } });
  expect(failures(result)).toEqual(['yield@2']);
  expect(check(result, 'yield', 2)?.why).toMatch(/audio already sent played on for \d+ ms/);
});

test.each([
  ['continues', { min_duration: '2s' }, 0],
  ['resumes', { min_duration: '100ms' }, 1],
])('a cough over a reply: the agent %s', async (outcome, interruption, falseOnes) => {
  const result = await over(
    { sound: 'cough', expect: { barge_in: outcome, false_interruptions: falseOnes } },
    { interruption },
  );
  expect(failures(result)).toEqual([]);
  expect(result.turns[0]?.reply_played).toBe(result.turns[0]?.reply);
});

test('a cough that cancels the reply for good is a yield, and a false interruption', async () => {
  const result = await over(
    { sound: 'cough', expect: { barge_in: 'resumes', false_interruptions: 0 } },
    { endpointing: { profile: 'pipecat' }, interruption: { min_duration: '100ms' } },
  );
  expect(failures(result)).toEqual(['barge_in@2', 'false_interruptions@2']);
  expect(check(result, 'barge_in', 2)?.why).toMatch(
    /^the cough stopped the reply after \d+ ms, and it never went on$/,
  );
});

test('a barge-in check on a line that met silence fails, and does not pass as "continues"', async () => {
  const result = await play({ ...BOX_OFFICE, turns: [{ say: 'hello', expect: { barge_in: 'continues' } }] });
  expect(check(result, 'barge_in', 1)).toMatchObject({ status: 'failed', actual: 'no barge-in' });
});

const DURING = { after: 'agent_speaking' };

test('a stop is put down to the line that caused it, not to a backchannel before it', () => {
  const result = new Script({
    turns: [
      { say: 'okay', start: DURING },
      { say: 'no stop', start: DURING },
    ],
  })
    .speech(0, 'a b c d e f g h i j k l', 0, 8)
    .line(300, 1)
    .line(2000, 2)
    .emit(2400, { event: 'agent_interrupted' })
    .final(2800, 'no stop', [2, 0, 2])
    .commit(3100, 'no stop')
    .grade();
  expect(result.turns).toMatchObject([
    { barge_in: 'continues', timing: { yield_ms: null, talk_over_ms: 300 } },
    { barge_in: 'yields', timing: { yield_ms: 400, talk_over_ms: 400 } },
  ]);
});

test('a reply that simply ends during the line has not yielded', () => {
  const result = new Script({ turns: [{ say: 'no stop that', start: DURING }] })
    .speech(0, 'a b c')
    .line(700, 1)
    .grade();
  expect(result.turns[0]?.barge_in).toBe('continues');
});

test('an agent that starts its reply afresh has resumed', () => {
  const result = new Script({ turns: [{ sound: 'cough', start: DURING }] })
    .speech(0, 'a b c d', 0, 2)
    .line(400, 1)
    .speech(2500, 'a b c d')
    .grade();
  expect(result.turns[0]?.barge_in).toBe('resumes');
  expect(result.greeting).toBe('a b c d');
});

test('an agent that stops while the caller is silent has a false interruption', () => {
  const result = new Script({ turns: [{ say: 'hello' }], expect: { false_interruptions: 0 } })
    .line(0, 1)
    .final(500, 'hello', [1, 0, 1])
    .commit(800, 'hello')
    .speech(1000, 'a b c d', 1000, 2)
    .emit(1600, { event: 'agent_interrupted' })
    .grade();
  expect(check(result, 'false_interruptions')).toMatchObject({
    actual: '1',
    why: 'in turn 1, the agent stopped while the caller was silent',
  });
});

test('a stale reply that starts over a caller who went on is talk-over', () => {
  const result = new Script({
    turns: [
      { say: 'hello' },
      { say: 'I also need help', start: { after: 'caller_done' }, expect: { talk_over: { max: 0 } } },
    ],
  })
    .line(0, 1)
    .final(500, 'hello', [1, 0, 1])
    .commit(800, 'hello')
    .line(900, 2)
    .speech(1400, 'Hi there')
    .grade();
  expect(check(result, 'talk_over', 2)).toMatchObject({
    actual: '600 ms',
    why: 'the reply to turn 1 began 500 ms into the line',
  });
});
