import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compareTexts } from '../../src/text/compare.ts';

const lines = (name: string) =>
  readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('# '));

const VERDICTS: Record<string, string> = { '==': 'exact', '~~': 'formatting', '!=': 'mismatch' };

// Both files are model-labelled.
const pairs = [
  ...lines('heard-pairs.jsonl').map(
    (line) => JSON.parse(line) as { sent: string; heard: string; verdict: string },
  ),
  ...lines('spoken-pairs.txt').map((line) => {
    const [sent = '', sign = '', heard = ''] = line.split(/ (==|~~|!=)/);
    return { sent, heard, verdict: VERDICTS[sign] };
  }),
];

test.each(pairs)('$sent against $heard is $verdict, whichever was sent', ({ sent, heard, verdict }) => {
  for (const result of [compareTexts(sent, heard), compareTexts(heard, sent)]) {
    expect(result.verdict).toBe(verdict);
    expect([result.wer > 0, result.cer > 0, result.edits.length > 0]).toEqual(
      Array(3).fill(verdict === 'mismatch'),
    );
  }
});
