import fc from 'fast-check';

const WORDS =
  `one two five nine oh zero twelve fifteen twenty fifty hundred thousand million and a point half double minus
  first second twelfth dollars cents percent euros p m am o'clock June May of the at dot com no I tickets don't
  twenty-five Dr. kg B`.split(/\s+/);
const WRITTEN =
  `0 5 15 415 0042 1,200 2.5 .5 -3 $25 $0.99 $1.5 €40 £5.20 3:30 9:00 15:05 3.30pm 12th 1990s 2026 1/2 ¾ 5-10
  555-0132 (415) +1 6/12/2026 2026-06-12 AB12 15% 72°F #5 sam9@example.com 1.2.3 & $ — 予約`.split(/\s+/);

const word = fc
  .tuple(fc.constantFrom(...WORDS, ...WORDS, ...WRITTEN), fc.constantFrom('', '', '', '', '', '', ',', '.'))
  .map((parts) => parts.join(''));

/** Lines dense with numbers, written and spoken, in no sensible order. */
export const numberLine = fc.array(word, { maxLength: 9 }).map((words) => words.join(' '));
export const anyLine = fc.oneof(numberLine, numberLine, fc.string(), fc.string({ unit: 'grapheme' }));
