import { expect, test } from 'vitest';
import { containsSpoken, findWords } from '../../src/text/match.ts';

test.each([
  ['I need 50 tickets', 'fifty'],
  ['I need fifty tickets', '50 Tickets'],
  ['that is $50.', 'fifty'],
  ['that is fifty dollars', '$50'],
  ['Call (415) 555-0132', 'four one five'],
  ['Call 4155550132', '0132'],
  ['four one five five five five', '415'],
  ["I don't know", 'do not'],
  ['see you at 3:30 PM', 'three thirty'],
  ['on the 12th of June', 'June 12'],
  ['a follow-up call', 'follow up'],
  ['予約をお願いします', 'お願い'],
])('%s contains %s', (text, phrase) => {
  expect(containsSpoken(text, phrase)).toBe(true);
});

test.each([
  ['fifty', 'five'],
  ['25', 'five'],
  ['twenty five', 'five'],
  ['twenty five', '20'],
  ['a hundred and fifty', '50'],
  ['1500', '150'],
  ['2.5', '2'],
  ['$50.25', '$50'],
  ['4155550132', 'five'],
  ['refunded', 'refund'],
  ["I can't", 'can'],
  ['a full refund', 'a refund'],
  ['anything', ''],
])('%s does not contain %s', (text, phrase) => {
  expect(containsSpoken(text, phrase)).toBe(false);
});

test('every place is found once, by the words as written', () => {
  expect(findWords(['No,', 'no', 'NO!', 'not', 'no', 'no'], 'no no')).toEqual([
    [0, 2],
    [4, 6],
  ]);
  expect(findWords(['15'], 'fifteen')).toEqual([]);
  expect(findWords(['a'], '')).toEqual([]);
});
