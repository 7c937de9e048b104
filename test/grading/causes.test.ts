import { expect, test } from 'vitest';
import { fromMs } from '../../src/clock/samples.ts';
import { defineAgent } from '../../src/index.ts';
import { play } from '../support/play.ts';
import { BOX_OFFICE, check, failures, Script } from './rig.ts';

const FIFTY = { say: 'I need fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }] };

test('a scripted mishearing is forgiven by default, and explains the wrong tool argument', async () => {
  const tools = [{ name: 'reserve', args: { count: 15 } }];
  const result = await play({
    ...BOX_OFFICE,
    turns: [
      { ...FIFTY, expect: { tools } },
      { ...FIFTY, expect: { heard: 'as_sent', max_wer: 0.25 } },
    ],
  });
  expect(result.turns[0]?.edits).toEqual([
    { op: 'replace', sent: 'fifteen', heard: 'fifty', entity: 'number', cause: 'scripted' },
  ]);
  expect(failures(result)).toEqual(['tools@1', 'heard@2']);
  expect(check(result, 'tools', 1)).toMatchObject({
    expected: 'reserve(count: 15)',
    actual: 'reserve(count: 50)',
    why: 'fifteen was heard as fifty (scripted)',
  });
});

test.each([
  [[{ drop: 'very' }]],
  [[{ insert: 'very', after: 'is' }]],
  [[{ replace: 'it is', with: 'this' }, { insert: 'indeed' }]],
  ['something else entirely'],
])('every edit that the mishearing %j leaves is scripted', async (mishear) => {
  const result = await play({ ...BOX_OFFICE, turns: [{ say: 'it is very very late', mishear }] });
  expect(new Set(result.turns[0]?.edits.map(({ cause }) => cause))).toEqual(new Set(['scripted']));
  expect(result.status).toBe('passed');
});

test('words lost to a late attach are clipped, and fail the default check', async () => {
  const result = await play({
    ...BOX_OFFICE,
    channel: { late_attach: '700ms' },
    turns: [{ say: 'please tell me your opening hours' }],
  });
  expect(result.turns[0]?.edits[0]).toMatchObject({ op: 'delete', sent: 'please', cause: 'clipped' });
  expect(failures(result)).toEqual(['heard@1']);
});

test('a mislabelled rate is named as the cause', async () => {
  const channel = { mislabel: { actual_hz: 8000, label_hz: 16_000 } };
  const result = await play({
    ...BOX_OFFICE,
    timeout: '3s',
    channel,
    turns: [{ say: 'what are your hours' }],
  });
  expect(result.turns[0]?.edits.map(({ cause }) => cause)).toEqual(['rate', 'rate', 'rate', 'rate']);
  expect(check(result, 'heard', 1)?.why).toBe('"what are your hours" was lost (rate)');
});

test('a line wholly lost to noise passes the default heard check but not the default turns check', async () => {
  const channel = { noise: { kind: 'white', snr_db: -20 } };
  const result = await play({
    ...BOX_OFFICE,
    timeout: '3s',
    channel,
    turns: [{ say: 'what are your hours' }],
  });
  expect(failures(result)).toEqual(['turns@1']);
  expect(check(result, 'turns', 1)?.why).toBe('every word was lost (noise)');
});

function losingFirstWord(silent: boolean, ...faults: ('noise' | 'loss')[]) {
  const script = new Script({ turns: [{ say: 'stop right there' }] }).line(0, 1);
  for (const cause of faults)
    script.note(0, {
      note: 'line_fault',
      direction: 'inbound',
      cause,
      start: 0,
      end: cause === 'noise' ? Infinity : fromMs(300),
    });
  return script
    .note(300, { note: 'word_judged', turn: 1, index: 0, heard: false, silent })
    .final(1100, 'right there', [1, 1, 3])
    .commit(1400, 'right there')
    .grade();
}

test.each([
  [true, [], 'clipped', 'failed'],
  [true, ['noise'], 'clipped', 'failed'],
  [false, ['noise'], 'noise', 'passed'],
  [true, ['noise', 'loss'], 'loss', 'passed'],
] as const)(
  'a lost word (silent: %s) on a line with %j is put down to %s',
  (silent, faults, cause, status) => {
    const result = losingFirstWord(silent, ...faults);
    expect(result.turns[0]?.edits).toMatchObject([{ sent: 'stop', cause }]);
    expect(result.status).toBe(status);
  },
);

test.each([
  [700, 'split'],
  [1000, 'late'],
])('words dropped after a commit at %i ms of a 900 ms line are %s', (commitAt, cause) => {
  const result = new Script({ turns: [{ say: 'call me tomorrow' }] })
    .line(0, 1)
    .final(650, 'call me', [1, 0, 2])
    .commit(commitAt, 'call me')
    .final(1300, 'tomorrow', [1, 2, 3])
    .grade();
  expect(result.turns[0]).toMatchObject({
    transcribed: ['call me', 'tomorrow'],
    edits: [{ sent: 'tomorrow', cause }],
  });
  expect(failures(result)).toEqual(['heard@1']);
});

test('words that an agent keeps twice are not forgiven, though the scenario asked for the duplicate', () => {
  const result = new Script({ turns: [{ say: 'two tickets', expect: { carried_over: 0 } }] })
    .line(0, 1)
    .note(0, { note: 'recogniser_fault', turn: 1, fault: 'duplicate' })
    .final(850, 'two tickets', [1, 0, 2])
    .final(870, 'two tickets', [1, 0, 2])
    .commit(1100, 'two tickets two tickets')
    .grade();
  expect(failures(result)).toEqual(['heard@1', 'carried_over@1']);
  expect(check(result, 'carried_over', 1)?.actual).toBe('2');
});

test('a word that the agent changed has no cause, even beside a scripted one elsewhere in the line', () => {
  const result = new Script({ turns: [{ say: 'fifteen seats in the front row please' }] })
    .line(0, 1)
    .note(0, { note: 'misheard', turn: 1, from: 0, to: 1, text: 'fifty' })
    .final(2300, 'fifty seats in the front row please', [1, 0, 7])
    .commit(2600, 'fifty seats in the front row')
    .grade();
  expect(result.turns[0]?.edits.map(({ cause }) => cause)).toEqual(['scripted', null]);
  expect(failures(result)).toEqual(['heard@1']);
});

test('a number that a pause breaks into two finals is put down to the split', async () => {
  const result = await play({
    ...BOX_OFFICE,
    stt: { numbers: 'digits' },
    turns: [{ say: 'twenty [pause 900ms] five tickets' }],
  });
  expect(result.turns[0]?.heard).toEqual(['20', '5 tickets']);
  expect(new Set(result.turns[0]?.edits.map(({ cause }) => cause))).toEqual(new Set(['split']));
});

test("an inline agent's split is not blamed on the built-in agent's min_delay", async () => {
  const agent = defineAgent(({ line, stt, emit }) => {
    const stream = stt.open((event) => {
      if (event.kind === 'final')
        emit({ event: 'turn_committed', transcript: event.text, reason: 'silence' });
    });
    line.onPacket((packet) => packet.kind === 'audio' && stream.push(packet.pcm));
  });
  const scenario = { timeout: '2s', turns: [{ say: 'four one five [pause 900ms] two two seven' }] };
  const split = check(await play(scenario, { agent }), 'turns', 1);
  expect(split).toMatchObject({
    cause: 'pause',
    why: "the 900 ms pause outlasted the agent's wait for the end of a turn",
  });
  expect(check(await play(scenario), 'turns', 1)?.why).toContain('min_delay (500 ms)');
});
