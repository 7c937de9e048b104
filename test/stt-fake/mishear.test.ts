import { expect, test } from 'vitest';
import { turn } from '../../src/scenario/schema/turn.ts';
import { mishearProblems } from '../../src/stt-fake/mishear-problems.ts';
import { finalsOf, PHONE, rig, TICKETS } from './rig.ts';

test.for([
  [{ replace: 'FIFTEEN', with: 'fifty' }, 'I need fifty tickets for Tuesday.'],
  [{ replace: 'for tuesday', with: 'today' }, 'I need fifteen tickets today.'],
  [{ replace: 'Tuesday', with: 'two days?' }, 'I need fifteen tickets for two days?'],
  [{ drop: 'fifteen' }, 'I need tickets for Tuesday.'],
  [{ insert: 'do not', after: 'I' }, 'I do not need fifteen tickets for Tuesday.'],
  [{ insert: 'Um' }, 'Um I need fifteen tickets for Tuesday.'],
] as const)('%j gives "%s"', async ([rule, wanted]) => {
  expect(await finalsOf({ say: TICKETS, mishear: [rule] })).toEqual([wanted]);
});

test("a line's rule outranks the scenario's, and both are noted", async () => {
  const call = await rig({ mishear: [{ replace: 'fifteen', with: 'sixteen' }, { drop: 'for' }] });
  await call.say({ say: TICKETS, mishear: [{ replace: 'fifteen', with: 'fifty' }] });
  expect(call.texts()).toEqual(['I need fifty tickets Tuesday.']);
  expect(call.notes('misheard')).toMatchObject([
    { turn: 1, from: 2, to: 3, text: 'fifty' },
    { turn: 1, from: 4, to: 5, text: '' },
  ]);
});

test('a word that never arrived is not misheard', async () => {
  const mishear = [
    { replace: 'fifteen tickets', with: 'fifty' },
    { insert: 'red', after: 'fifteen' },
  ];
  expect(await finalsOf({ say: TICKETS, mishear }, {}, [2])).toEqual(['I need tickets for Tuesday.']);
  expect(await finalsOf({ say: 'Yes', mishear: 'Jess' }, {}, [0])).toEqual([]);
});

test('rules and whole lines work across a pause', async () => {
  expect(await finalsOf({ say: PHONE, mishear: [{ replace: 'five two', with: 'nine three' }] })).toEqual([
    'My number is four one nine',
    'three two seven',
  ]);
  expect(await finalsOf({ say: PHONE, mishear: 'Mine is for one five two two seven' })).toEqual([
    'Mine is for one five',
    'two two seven',
  ]);
});

test('numbers are formatted after they are misheard', async () => {
  const line = { say: TICKETS, mishear: [{ replace: 'fifteen', with: 'fifty' }] };
  expect(await finalsOf(line, { numbers: 'digits' })).toEqual(['I need 50 tickets for Tuesday.']);
});

test('error_rate takes a number or a day for its usual confusion', async () => {
  expect(await finalsOf({ say: 'fifteen Tuesday.' }, { error_rate: 1 })).toEqual(['fifty Thursday.']);
});

test('error_rate changes that share of words, and a higher rate keeps the errors of a lower', async () => {
  const errorsAt = async (error_rate: number) => {
    const call = await rig({ error_rate, interims: 'none' });
    for (let line = 0; line < 60; line++) await call.say({ say: TICKETS });
    return call.notes('misheard').map((note) => JSON.stringify(note));
  };
  const [low, high] = [await errorsAt(0.1), await errorsAt(0.3)];
  // Three standard deviations of a binomial over 360 words.
  expect(Math.abs(low.length - 36)).toBeLessThan(17);
  expect(Math.abs(high.length - 108)).toBeLessThan(26);
  expect(high).toEqual(expect.arrayContaining(low));
});

test('a rule that can never fire is a problem, with its path', () => {
  const mishear = [
    { drop: 'need' },
    { replace: 'fiften', with: 'fifty' },
    { replace: 'I need', with: 'Indeed' },
  ];
  expect(mishearProblems(turn.parse({ say: TICKETS, mishear }), TICKETS)).toEqual([
    { path: ['mishear', 1, 'replace'], message: expect.stringContaining('did you mean fifteen?') },
    { path: ['mishear', 2, 'replace'], message: expect.stringContaining('an earlier rule') },
  ]);
});
