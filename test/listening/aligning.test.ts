import { expect, type TestContext, test } from 'vitest';
import type { Utterance } from '../../src/contracts/speech.ts';
import { concat } from '../../src/pcm/frames.ts';
import { applyGain } from '../../src/pcm/levels.ts';
import { alignRecording } from '../../src/listening/aligning/align.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { needsPath, needsProgram } from '../support/needs.ts';
import { humanSpeech, TEST_DATA } from './human.ts';
import { LEAD, ms, noisy, padded, SENTENCES, silence } from './rig.ts';

const readingOf = ({ words }: Utterance): Utterance =>
  speak([words.map((word) => word.text).join(' ')], { voice: 'rms' });

let clips: Utterance[] | undefined;
function human(context: TestContext): Utterance[] {
  needsPath(context, TEST_DATA, 'pocketsphinx-testdata');
  needsProgram(context, 'pocketsphinx_batch');
  clips ??= humanSpeech();
  return clips;
}

function shareOfEdgesWithin(limit: number, found: readonly Utterance[], known: readonly Utterance[]): number {
  const edges = (all: readonly Utterance[]) =>
    all.flatMap(({ words }) => words.flatMap(({ start, end }) => [start, end]));
  const truth = edges(known);
  return edges(found).filter((edge, i) => Math.abs(edge - truth[i]!) <= limit).length / truth.length;
}

function joined(parts: readonly Utterance[]): Utterance {
  let at = 0;
  const words = parts.flatMap((part) => {
    const moved = part.words.map(({ text, start, end }) => ({ text, start: at + start, end: at + end }));
    at += part.pcm.length;
    return moved;
  });
  return { pcm: concat(parts.map((part) => part.pcm)), words };
}

test.for([0, -25])('word edges in human speech at %i dB agree with pocketsphinx', (db, context) => {
  const found = human(context).map((clip) => alignRecording(applyGain(clip.pcm, db), readingOf(clip)));
  expect(shareOfEdgesWithin(ms(60), found, human(context))).toBeGreaterThan(0.88);
});

test('a minute of human speech is aligned as well as its sentences are', (context) => {
  const parts = [...human(context), ...human(context).toReversed()];
  const found = alignRecording(joined(parts).pcm, joined(parts.map(readingOf)));
  expect(shareOfEdgesWithin(ms(60), [found], [joined(parts)])).toBeGreaterThan(0.88);
});

test('a hesitation of silence or room noise falls between the right words', (context) => {
  const clip = human(context)[1]!;
  // The clip's own room tone, from just before its first word.
  const room = concat(Array.from({ length: 9 }, () => clip.pcm.subarray(ms(80), ms(180))));
  for (const gap of [silence(900), room]) {
    for (let index = 1; index < clip.words.length; index++) {
      const at = clip.words[index]!.start;
      const { words } = alignRecording(
        concat([clip.pcm.subarray(0, at), gap, clip.pcm.subarray(at)]),
        readingOf(clip),
      );
      expect(words[index - 1]!.end).toBeLessThan(at + ms(100));
      expect(words[index]!.start).toBeGreaterThan(at + ms(800));
    }
  }
});

test('noise before and after the speech belongs to no word', () => {
  const recording = speak([SENTENCES[1]!], { voice: 'slt' });
  const { words } = alignRecording(
    noisy(padded(recording.pcm), 25),
    speak([SENTENCES[1]!], { voice: 'rms' }),
  );
  expect(Math.abs(words[0]!.start - LEAD)).toBeLessThan(ms(100));
  expect(Math.abs(words.at(-1)!.end - LEAD - recording.pcm.length)).toBeLessThan(ms(100));
});

test.for([30, 400, 3000])(
  'words are in order and have a length even when %i ms of audio says something else',
  (length) => {
    const pcm = speak([SENTENCES[1]!], { voice: 'slt' }).pcm.subarray(0, ms(length));
    const { words } = alignRecording(pcm, speak(['Your refund — today.'], { voice: 'rms' }));
    expect(
      words.every(
        ({ start, end }, i) => start >= (words[i - 1]?.end ?? 0) && end > start && end <= pcm.length,
      ),
    ).toBe(true);
  },
);

test('digital silence is refused', () => {
  expect(() => alignRecording(silence(1000), speak(['Yes.'], { voice: 'rms' }))).toThrow('holds no speech');
});
