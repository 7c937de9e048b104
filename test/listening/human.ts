import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Utterance } from '../../src/contracts/speech.ts';
import { fromBytes } from '../../src/pcm/frames.ts';

export const TEST_DATA = '/usr/share/pocketsphinx/test/data';

/** Debian's ten transcribed clips, with the word times of pocketsphinx's forced alignment. */
export function humanSpeech(): Utterance[] {
  const clips = ['librivox/transcription', 'cards/cards.transcription'].flatMap((list) =>
    [...readFileSync(join(TEST_DATA, list), 'utf8').matchAll(/<s> (.*?) +<\/s> \((.*)\)/g)].map(
      ([, text, name]) => ({
        text: text!,
        path: join(TEST_DATA, list, '..', `${name}.wav`),
      }),
    ),
  );
  const folder = mkdtempSync(join(tmpdir(), 'audiosim-'));
  try {
    return clips.map(({ text, path }) => forceAlign(text, path, folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function forceAlign(text: string, path: string, folder: string): Utterance {
  const file = (name: string): string => join(folder, name);
  const wav = readFileSync(path).subarray(44);
  writeFileSync(file('clip.raw'), wav);
  writeFileSync(file('list'), 'clip\n');
  writeFileSync(file('grammar'), `#JSGF V1.0;\ngrammar clip;\npublic <clip> = ${text};\n`);
  const dictionary = readFileSync('/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict', 'utf8');
  const entries = dictionary.match(new RegExp(`^(${text.split(' ').join('|')})[ (].*\n`, 'gm'))!;
  writeFileSync(file('words'), entries.join(''));
  const options = `-hmm /usr/share/pocketsphinx/model/en-us/en-us -adcin yes -cepdir . -cepext .raw -ctl list
    -dict words -jsgf grammar -ctm times -remove_silence no -bestpath no`;
  execFileSync('pocketsphinx_batch', options.split(/\s+/), { cwd: folder, stdio: 'ignore' });
  const words = [...readFileSync(file('times'), 'utf8').matchAll(/ ([\d.]+) ([\d.]+) ([a-z]+)/g)].map(
    ([, start, length, word]) => ({
      text: word!,
      start: Math.round(Number(start) * 16_000),
      // The length runs to the start of the word's last 10 ms frame.
      end: Math.round((Number(start) + Number(length) + 0.01) * 16_000),
    }),
  );
  return { pcm: fromBytes(wav), words };
}
