import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPairs } from '../../src/cli/diff/pairs.ts';
import { audiosim, folderWith } from '../support/cli.ts';

test('a mismatch exits 1 with its edits, and another way of writing exits 0', async () => {
  const wrong = await audiosim(['diff', 'I need fifteen tickets', 'I need 50 tickets', '--json']);
  expect(wrong.status).toBe(1);
  expect(JSON.parse(wrong.stdout)).toMatchObject({
    verdict: 'mismatch',
    wer: 0.25,
    edits: [{ op: 'replace', sent: 'fifteen', heard: '50', entity: 'number' }],
  });
  const same = await audiosim(['diff', 'minus three degrees', '-3 degrees', '--json']);
  expect([same.status, JSON.parse(same.stdout).verdict]).toEqual([0, 'formatting']);
});

test('--pairs prints one verdict a row, in order', async () => {
  const cwd = folderWith({ 'p.csv': 'sent,heard\nyes,Yes!\nforty euros,€40\nyes,no\n' });
  const { status, stdout } = await audiosim(['diff', '--pairs', 'p.csv', '--json'], { cwd });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).verdict),
  ).toEqual(['exact', 'formatting', 'mismatch']);
  expect(status).toBe(1);
});

const read = (content: string) => readPairs(join(folderWith({ pairs: content }), 'pairs'));

test.each([
  ['CSV with a title, semicolons and blank rows', 'Calls, June\n\nID;Heard ;SENT\n1;42;"no, 0042"\n;;\n'],
  ['a sheet with tabs', 'sent\theard\r\nno, 0042\t42\r\n'],
  ["Excel's separator line", 'sep=,\nsent,heard\n"no, 0042",42'],
  ['JSON Lines with blank lines', '\n{"Sent": "no, 0042", "heard": 42}\n\n'],
  ['a JSON list', '[\n{"sent": "no, 0042", "heard": "42"}\n]'],
])('%s is read', (_, content) => {
  expect(read(content)).toMatchObject([{ sent: 'no, 0042', heard: '42' }]);
});

test.each([
  ['sent,heard\nno, sixty,sixty\n', /pairs:2 {2}has 3 cells under 2 headings/],
  ['a,b\n1,2\n', /no heading row with sent and heard/],
  ['{"sent": "a", "heard": "b"}\n{"sent": "a"}\n', /pairs:2 {2}has no text under "heard"/],
  ['', /holds no pairs/],
])('%j is refused with its line', (content, message) => {
  expect(() => read(content)).toThrow(message);
});
