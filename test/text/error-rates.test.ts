import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTexts } from '../../src/text/compare.ts';
import { needsProgram } from '../support/needs.ts';

const VOCABULARY = 'please send the red box to my office today not'.split(' ');
const sentence = fc.array(fc.constantFrom(...VOCABULARY), { minLength: 1, maxLength: 14 });

test('on plain words the word error rate is the least edit distance over the words sent', () => {
  const oneLetterEach = (words: string[]) => words.map((word) => VOCABULARY.indexOf(word)).join('');
  const property = fc.property(sentence, sentence, (sent, heard) => {
    const { wer, cer, edits } = compareTexts(sent.join(' '), heard.join(' '));
    const errors = distance(oneLetterEach(sent), oneLetterEach(heard));
    expect([wer, edits.length]).toEqual([errors / sent.length, errors]);
    expect(cer).toBe(distance(sent.join(' '), heard.join(' ')) / sent.join(' ').length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('sclite counts as many errors', (context) => {
  needsProgram(context, 'sctk');
  const pairs = [
    ['he was not an ill disposed young man', 'he was not until exposed young man'],
    ['i want a refund', 'i want a free fund'],
    ['send twenty five boxes to the office', 'send thirty six boxes office please'],
    ['do not cancel my order', 'cancel order'],
  ] as const;
  const folder = mkdtempSync(join(tmpdir(), 'audiosim-sclite-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const side of [0, 1])
    writeFileSync(join(folder, `${side}.trn`), pairs.map((pair, i) => `${pair[side]} (a_${i})\n`).join(''));
  const report = execFileSync('sctk', 'sclite -r 0.trn -h 1.trn -i rm -o pra stdout'.split(' '), {
    cwd: folder,
    encoding: 'utf8',
  });
  const rates = [...report.matchAll(/#I\) (\d+) (\d+) (\d+) (\d+)/g)].map((match) => {
    const [correct = 0, replaced = 0, deleted = 0, inserted = 0] = match.slice(1).map(Number);
    return (replaced + deleted + inserted) / (correct + replaced + deleted);
  });
  expect(pairs.map(([sent, heard]) => compareTexts(sent, heard).wer)).toEqual(rates);
});

test('formatting elsewhere in the line adds nothing to either rate', () => {
  const { wer, cer } = compareTexts('pay twenty five dollars now', 'pay $25 how');
  expect([wer, cer]).toEqual([1 / 5, 1 / 27]);
});

test('when nothing was sent, the rate is the number of words heard', () => {
  expect(compareTexts('', 'Thank you.').wer).toBe(2);
});
