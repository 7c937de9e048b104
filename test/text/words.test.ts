import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinWords, splitWords, wordKey } from '../../src/text/words.ts';
import { numberLine } from './lines.ts';

test.each([
  ['  Hello,  world! ', ['Hello,', 'world!']],
  ['I know — maybe', ['I', 'know —', 'maybe']],
  ['... say ( it )', ['... say', '( it )']],
  ['salt & pepper', ['salt', '&', 'pepper']],
  ['「予約」をiPhoneで。', ['「予', '約」', 'を', 'iPhone', 'で。']],
  ['きょう', ['きょ', 'う']],
  ['ไม่ดี', ['ไม่', 'ดี']],
  ['?!', []],
])('%s splits into its written words', (text, words) => {
  expect(splitWords(text)).toEqual(words);
});

test('joining puts no spaces into a script that has none', () => {
  expect(joinWords(splitWords('予約をお願いします。'))).toBe('予約をお願いします。');
});

test('joined words split into the same words', () => {
  const property = fc.property(numberLine, (text) => {
    expect(splitWords(joinWords(splitWords(text)))).toEqual(splitWords(text));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a key drops case and punctuation, but no mark that makes another word', () => {
  const words = ['“Fifteen,”', 'We’ll', 'well', '1.5.', '(-3)', '$1,200', 'P.M.', 'E-mail', '&'];
  expect(words.map(wordKey)).toEqual(['fifteen', "we'll", 'well', '1.5', '-3', '$1200', 'pm', 'email', '&']);
});
