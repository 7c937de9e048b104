import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTexts } from '../../src/text/compare.ts';
import { formatNumbers } from '../../src/text/format.ts';
import { anyLine } from './lines.ts';

test.each([
  ['fifteen tickets', '15 tickets'],
  ['It is (four one five), two two seven.', 'It is (415), 227.'],
  ['twenty five dollars', '$25'],
  ['nineteen dollars and five cents', '$19.05'],
  ['minus two point five percent', '-2.5%'],
  ['June twelfth twenty twenty six', 'June 12th 2026'],
  ["three thirty p m or nine o'clock", '3:30 PM or 9:00'],
  ['two fifteen dollar tickets', '2 $15 tickets'],
  ['one ticket', '1 ticket'],
  ['no one has the one that I want', 'no one has the one that I want'],
  ['first, wait a second', 'first, wait a second'],
])('in digits, %s is %s', (text, written) => {
  expect(formatNumbers(text, 'digits')).toBe(written);
});

test.each([
  ['15 tickets, $25.', 'fifteen tickets, twenty five dollars.'],
  ['Dr. Lee at 3:30', 'Dr. Lee at three thirty'],
  ['$1.5 million', 'one point five million dollars'],
  ['code 0042', 'code zero zero four two'],
])('in words, %s is %s', (text, written) => {
  expect(formatNumbers(text, 'words')).toBe(written);
});

test.each([
  ['room four one five', 'room 4:15'],
  ['one two three four', '12:34'],
  ['four seven five', '475'],
  ['four one five two two seven', '415227'],
  ['four hundred fifteen', '415'],
])('with the clock fault, %s is %s', (text, written) => {
  expect(formatNumbers(text, 'times')).toBe(written);
});

test('neither digits nor words ever makes a mismatch', () => {
  const property = fc.property(anyLine, fc.constantFrom('digits', 'words'), (text, style) => {
    expect(compareTexts(text, formatNumbers(text, style)).verdict).not.toBe('mismatch');
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
