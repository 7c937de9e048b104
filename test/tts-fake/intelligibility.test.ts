import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { expect, test } from 'vitest';
import { encodeWav } from '../../src/pcm/write-wav.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { needsPath, needsProgram } from '../support/needs.ts';
import { emptyCache } from './rig.ts';

const folder = emptyCache();
const MODEL = '/usr/share/pocketsphinx/model/en-us';

const LINES = [
  ['I would like a refund for my order.', 'i would like a refund for my order'],
  ['Can you move the meeting to Friday, please?', 'can you move the meeting to friday please'],
  ['We need 16 tickets for the show', 'we need sixteen tickets for the show'],
  ['It cost $25 at the café', 'it cost twenty five dollars at the cafe'],
  ["I don't know where my card is", "i don't know where my card is"],
] as const;

function wordEdits(expected: string, actual: string): number {
  const seen = [...new Set(`${expected} ${actual}`.split(' '))];
  const letters = (text: string): string =>
    String.fromCharCode(...text.split(' ').map((word) => seen.indexOf(word)));
  return distance(letters(expected), letters(actual));
}

test('pocketsphinx gets under 15% of the words of the default voice wrong', (context) => {
  needsProgram(context, 'pocketsphinx_batch');
  needsPath(context, MODEL, 'pocketsphinx-en-us');
  LINES.forEach(([text], i) => {
    const { pcm } = speak([{ pause: 3200 }, text, { pause: 3200 }], { voice: 'rms' });
    writeFileSync(join(folder, `${i}.wav`), encodeWav([pcm]));
  });
  writeFileSync(join(folder, 'list'), LINES.map((_, i) => `${i}\n`).join(''));
  const model = `-hmm ${MODEL}/en-us -lm ${MODEL}/en-us.lm.bin -dict ${MODEL}/cmudict-en-us.dict`;
  const files = '-adcin yes -adchdr 44 -cepdir . -cepext .wav -ctl list -hyp heard';
  execFileSync('pocketsphinx_batch', `${model} ${files}`.split(' '), { cwd: folder, stdio: 'ignore' });

  const heard = readFileSync(join(folder, 'heard'), 'utf8').replace(/ \(.*/g, '').split('\n');
  const edits = LINES.reduce((sum, [, said], i) => sum + wordEdits(said, heard[i] ?? ''), 0);
  const words = LINES.flatMap(([, said]) => said.split(' ')).length;
  expect(edits / words, heard.join('\n')).toBeLessThan(0.15);
});
