import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTexts } from '../../src/text/compare.ts';
import { speakable } from '../../src/text/speakable.ts';
import { splitWords } from '../../src/text/words.ts';
import { anyLine } from './lines.ts';

const say = (text: string) => speakable(splitWords(text)).flat().join(' ');

test.each([
  ['$25', 'twenty five dollars'],
  ['$1.05, $0.50', 'one dollar and five cents fifty cents'],
  ['$1.5 million', 'one point five million dollars'],
  ['0042', 'zero zero four two'],
  ['(415) 555-0132', 'four one five five five five zero one three two'],
  ['my PIN is 1234', 'my pin is one two three four'],
  ['I need 415 seats', 'i need four hundred fifteen seats'],
  ['1,200 or -3.5%', 'one thousand two hundred or minus three point five percent'],
  ['3:30 or 9:05 am or 9:00', "three thirty or nine oh five A M or nine o'clock"],
  ['3 p.m.', 'three P M'],
  ['the 12th', 'the twelfth'],
  ['June 12, 2026', 'june twelfth twenty twenty six'],
  ['6/12/1985', 'june twelfth nineteen eighty five'],
  ['in 2005', 'in two thousand five'],
  ['5-10 days', 'five to ten days'],
  ['2½', 'two and a half'],
  ['AB12', 'A B one two'],
  ['seat 12A', 'seat twelve A'],
  ['sam_lee9@example.com', 'sam underscore lee nine at example dot com'],
  ['Dr. Lee of 5 Oak Dr.', 'doctor lee of five oak drive'],
  ['St. Paul on Main St.', 'saint paul on main street'],
  ['Call Dr. Lee. Then Ask Dr. Wu', 'call doctor lee then ask doctor wu'],
  ['1 kg, 5kg', 'one kilogram five kilograms'],
  ['café Größe', 'cafe grosse'],
  ['A cat and I saw a B', 'a cat and i saw a B'],
  ['code A B I four', 'code A B I four'],
  ['I want plan A', 'i want plan A'],
  ['Am I a member', 'am i a member'],
  ['am i a member', 'am i a member'],
  ['A as in apple', 'A as in apple'],
  ['OK, mm-hmm. I said no. 5 is fine', 'okay mm hmm i said no five is fine'],
  ['I NEED HELP', 'i need help'],
])('%s is said as %s', (text, said) => {
  expect(say(text)).toBe(said);
  expect(compareTexts(text, said).verdict).not.toBe('mismatch');
});

test('a word in another script has nothing to say, and its neighbours keep their places', () => {
  expect(speakable(['hello', 'мир', '予', '5'])).toEqual([['hello'], null, null, ['five']]);
});

test('whatever is written, each word gets plain words, single capitals or null', () => {
  const property = fc.property(anyLine, (text) => {
    const said = speakable(splitWords(text));
    expect(said).toHaveLength(splitWords(text).length);
    for (const word of said.flat()) expect(word ?? 'null').toMatch(/^(?:[a-z']+|[A-Z])$/);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
