import { expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { BOX_OFFICE, check, failures, Script } from './rig.ts';

test('a pause that splits a line fails the default turns check, which names the pause and the delay', async () => {
  const result = await play({ ...BOX_OFFICE, turns: [{ say: 'four one five [pause 900ms] two two seven' }] });
  expect(result.turns[0]).toMatchObject({
    heard: ['four one five', 'two two seven'],
    verdict: 'exact',
    timing: { early_cutoffs: 1 },
  });
  expect(failures(result)).toEqual(['turns@1']);
  expect(check(result, 'turns', 1)).toMatchObject({
    expected: '1 turn',
    actual: '2',
    why: 'the 900 ms pause outlasted min_delay (500 ms)',
  });
});

test("another agent's delay is not guessed at", () => {
  const result = new Script({ agent: { module: 'a.ts' }, turns: [{ say: 'one two' }] })
    .note(0, {
      note: 'line',
      turn: 1,
      start: 0,
      end: 32_000,
      words: [
        { text: 'one', start: 0, end: 8000 },
        { text: 'two', start: 24_000, end: 32_000 },
      ],
    })
    .final(700, 'one', [1, 0, 1])
    .commit(900, 'one')
    .final(2200, 'two', [1, 1, 2])
    .commit(2400, 'two')
    .grade();
  expect(check(result, 'turns', 1)?.why).toBe(
    "the 1000 ms pause outlasted the agent's wait for the end of a turn",
  );
});

test('a late final that becomes a second turn is named as the cause', () => {
  const result = new Script({ turns: [{ say: 'one two three' }] })
    .line(0, 1)
    .final(1100, 'one two', [1, 0, 2])
    .commit(1400, 'one two')
    .final(1800, 'three', [1, 2, 3])
    .commit(1800, 'three')
    .grade();
  expect(check(result, 'turns', 1)?.why).toBe('the final came 400 ms after the commit');
  expect(result.turns[0]?.timing).toMatchObject({ endpoint_ms: 900, early_cutoffs: 0 });
});

test('lines that end in one commit are merged and compared together', async () => {
  const result = await play({
    ...BOX_OFFICE,
    turns: [{ say: 'I need' }, { say: 'two tickets', start: { after: 'caller_done', by: '200ms' } }],
  });
  expect(result.turns).toMatchObject([
    { merged_into: 2, heard: [], verdict: 'exact', reply: null },
    { heard: ['I need two tickets'], verdict: 'exact', reply: 'I reserved 2 tickets.' },
  ]);
  expect(result.status).toBe('passed');
});

test('a commit that comes after the next line has begun stays with the line whose words it holds', () => {
  const result = new Script({
    turns: [{ say: 'yes' }, { say: 'and yes again', start: { after: 'caller_done' } }],
  })
    .line(0, 1)
    .line(900, 2)
    .final(1000, 'yes', [1, 0, 1])
    .commit(1000, 'yes')
    .final(2000, 'and yes again', [2, 0, 3])
    .commit(2300, 'and yes again')
    .grade();
  expect(result.turns.map((turn) => turn.heard)).toEqual([['yes'], ['and yes again']]);
});

const BACKCHANNEL = {
  turns: [
    { say: 'yes', start: { after: 'agent_speaking' } },
    { say: 'yes please', expect: { carried_over: 0 } },
  ],
};

test('a backchannel that piles up into the next turn is an insertion there', () => {
  const result = new Script(BACKCHANNEL)
    .speech(0, 'a b c d e f')
    .line(300, 1)
    .final(800, 'yes', [1, 0, 1])
    .line(3000, 2)
    .final(3800, 'yes please', [2, 0, 2])
    .commit(4100, 'yes yes please')
    .grade();
  expect(result.turns[0]?.merged_into).toBeUndefined();
  expect(result.turns[1]?.edits).toMatchObject([{ op: 'insert', heard: 'yes', cause: 'late' }]);
  expect(failures(result)).toEqual(['heard@2', 'carried_over@2']);
  expect(check(result, 'heard', 2)?.why).toContain('carried over from turn 1');
});

test('a backchannel that the agent dropped is not found inside the next turn', () => {
  const result = new Script(BACKCHANNEL)
    .speech(0, 'a b c d e f')
    .line(300, 1)
    .final(800, 'yes', [1, 0, 1])
    .line(3000, 2)
    .final(3800, 'yes please', [2, 0, 2])
    .commit(4100, 'Yes, please.')
    .grade();
  expect(failures(result)).toEqual([]);
  expect(result.turns[0]).toMatchObject({ transcribed: ['yes'], heard: [], barge_in: 'continues' });
});

test("a real recogniser's finals are tied to lines by their words and their time", () => {
  const result = new Script({
    stt: 'own',
    turns: [
      { say: 'book a table' },
      { say: 'for six people', start: { after: 'caller_done' } },
      { say: 'thanks a lot' },
    ],
  })
    .line(0, 1)
    .line(1500, 2)
    .final(1600, 'Book a table.')
    .commit(1600, 'Book a table.')
    .final(2700, 'For 6 people.')
    .commit(2900, 'For 6 people.')
    .line(5000, 3)
    .final(6100, 'Tanks allot')
    .commit(6400, 'Tanks allot')
    .grade();
  expect(result.turns.map(({ heard, verdict }) => [heard, verdict])).toEqual([
    [['Book a table.'], 'exact'],
    [['For 6 people.'], 'formatting'],
    [['Tanks allot'], 'mismatch'],
  ]);
  expect(new Set(result.turns[2]?.edits.map(({ cause }) => cause))).toEqual(new Set([null]));
});

test('a phantom that becomes a turn fails the checks that forbid it', () => {
  const result = new Script({ turns: [{ phantom: 'Thank you.', expect: { turns: 0, reply: 'none' } }] })
    .line(0, 1)
    .note(0, { note: 'final_holds', words: [] })
    .final(0, 'Thank you.')
    .commit(500, 'Thank you.')
    .speech(800, 'You are welcome.')
    .grade();
  expect(result.turns[0]).toMatchObject({ sent: '', heard: ['Thank you.'], verdict: 'mismatch' });
  expect(failures(result)).toEqual(['turns@1', 'reply@1']);
});

test('a skipped line has no checks, and a line that the agent hung up before fails', async () => {
  const result = await play({
    ...BOX_OFFICE,
    turns: [
      { say: 'hello' },
      { say: 'no', if: { reply: { contains: 'sixteen' } }, expect: { turns: 5 } },
      { say: 'goodbye' },
      { say: 'one more thing' },
      { silence: '1s' },
      { hangup: true },
    ],
    expect: { ended_by: 'agent' },
  });
  expect(result.turns[1]).toMatchObject({ skipped: true, verdict: null });
  expect(failures(result)).toEqual(['start@4']);
  expect(check(result, 'start', 4)?.why).toBe('the agent hung up first');
});

test('an anchor that never comes fails the turn', async () => {
  const result = await play({
    ...BOX_OFFICE,
    timeout: '4s',
    turns: [{ say: 'hello' }, { say: 'wait', start: { after: 'tool_started' } }],
  });
  expect(failures(result)).toEqual(['start@2']);
  expect(check(result, 'start', 2)).toMatchObject({
    expected: 'a tool to start',
    actual: 'a timeout after 4000 ms',
  });
});
