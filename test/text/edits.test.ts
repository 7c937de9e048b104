import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTexts } from '../../src/text/compare.ts';
import { splitWords } from '../../src/text/words.ts';
import { anyLine } from './lines.ts';

const edits = (sent: string, heard: string) =>
  compareTexts(sent, heard).edits.map((e) => `${e.sent}>${e.heard}`);

test('an edit holds the words as written, less punctuation, and where they stand', () => {
  expect(compareTexts('Well, I need (Fifteen).', 'I need 50!').edits).toEqual([
    { op: 'delete', sent: 'Well', heard: '', entity: null, sentRange: [0, 1], heardRange: [0, 0] },
    { op: 'replace', sent: 'Fifteen', heard: '50', entity: 'number', sentRange: [3, 4], heardRange: [2, 3] },
  ]);
});

test.each([
  ['fifteen tickets for twenty five dollars', '50 tickets for $25', ['fifteen>50']],
  ['twenty five', 'thirty six', ['twenty>thirty', 'five>six']],
  ['B D four', 'D P four', ['B>D', 'D>P']],
  ['pay twenty five now', 'pay now', ['twenty>', 'five>']],
  ['', 'Thank you.', ['>Thank', '>you']],
  ['I want a refund', 'I want a free fund', ['>free', 'refund>fund']],
  ['four one five two two seven', '415 27', ['two>']],
  ['four one five two two seven', '415 228', ['two two seven>228']],
  ['fifteen dollars please', '$50 please', ['fifteen dollars>$50']],
  ["I don't want it", 'I do not need it', ['want>need']],
  ['minus three', '3', ['minus>']],
  ['-3', '3', ['-3>3']],
  ['10 of clubs', 'a pen of clubs', ['10>a', '>pen']],
  ['予約をお願いします。', '解約をお願いします', ['予>解']],
])('%s against %s gives the narrowest edits', (sent, heard, expected) => {
  expect(edits(sent, heard)).toEqual(expected);
});

test.each([
  ['I need fifteen tickets', 'I need fifty tickets', 'number'],
  ['I need two tickets', 'I need to tickets', 'number'],
  ['the thirteenth floor', 'the thirtieth floor', 'number'],
  ['it costs fifteen dollars', 'it costs fifty dollars', 'money'],
  ['forty euros', 'forty dollars', 'money'],
  ['ten dollars and fifteen cents', 'ten dollars and fifty cents', 'money'],
  ['four one five five five five oh one three two', 'four one five five nine five oh one three two', 'phone'],
  ['call (415) 555-0132', 'call (415) 555-0133', 'phone'],
  ['June thirteenth', 'June 30th', 'date'],
  ['the thirteenth of May', 'the thirtieth of May', 'date'],
  ['June 12, 2026', 'June 12, 2016', 'date'],
  ['June twelfth twenty twenty six', 'June twelfth twenty twenty five', 'date'],
  ['on Tuesday', 'on Thursday', 'date'],
  ['at three fifteen', 'at three fifty', 'time'],
  ['three p m', 'three a m', 'time'],
  ["nine o'clock", "five o'clock", 'time'],
  ['sam at example dot com', 'pam at example dot com', 'email'],
  ['sam@example.com', 'sam@example.co', 'email'],
  ['my code is B D four', 'my code is B B four', 'code'],
  ['my PIN is four one five two', 'my PIN is four one nine two', 'code'],
  ['AB12', 'AD12', 'code'],
  ['my name is catherine', 'my name is kathryn', 'name'],
  ['ask for Lee', 'ask for Leigh', 'name'],
  ['I can come', "I can't come", 'negation'],
  ['no thanks', 'now thanks', 'negation'],
  ['uh-huh', 'uh-uh', 'negation'],
  ['I want a refund', 'I want the refund', null],
  ['may I go', 'can I go', null],
  ['Please hold', 'Police hold', null],
])('%s against %s is an error of kind %s', (sent, heard, entity) => {
  expect(compareTexts(sent, heard).edits.map((edit) => edit.entity)).toEqual([entity]);
});

test('edits come in order, never overlap, and exist exactly when the verdict is mismatch', () => {
  const property = fc.property(anyLine, anyLine, (sent, heard) => {
    const { verdict, wer, cer, edits: found } = compareTexts(sent, heard);
    expect(compareTexts(heard, sent).verdict).toBe(verdict);
    expect(found.length > 0).toBe(verdict === 'mismatch');
    expect(Number.isFinite(wer + cer)).toBe(true);
    for (const [bounds, text] of [
      [found.flatMap((edit) => edit.sentRange), sent],
      [found.flatMap((edit) => edit.heardRange), heard],
    ] as const) {
      const all = [0, ...bounds, splitWords(text).length];
      expect(all).toEqual(all.toSorted((a, b) => a - b));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('one wrong digit among two thousand words is found', () => {
  const sent = 'call four one five now '.repeat(400);
  const heard = `${'call 415 now '.repeat(250)}call 419 now ${'call 415 now '.repeat(149)}`;
  expect(compareTexts(sent, heard).edits).toMatchObject([{ heard: '419', sentRange: [1251, 1254] }]);
});
