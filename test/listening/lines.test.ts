import { describe, expect, test } from 'vitest';
import type { Utterance } from '../../src/contracts/speech.ts';
import { applyGain } from '../../src/pcm/levels.ts';
import { resample } from '../../src/pcm/resample.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { VOICES } from '../../src/tts-fake/voices.ts';
import { needsPath, needsProgram } from '../support/needs.ts';
import { humanSpeech, TEST_DATA } from './human.ts';
import {
  clipped,
  heardIndexes,
  LEAD,
  listen,
  mix,
  ms,
  mulaw,
  noisy,
  opus,
  padded,
  SENTENCES,
  sox,
  whiteNoise,
} from './rig.ts';

type Line = (pcm: Int16Array) => Int16Array;

const lostWords = (sent: Utterance, line: Line): string[] =>
  listen([sent], line(padded(sent.pcm))).flatMap(({ heard, index }) =>
    heard ? [] : [sent.words[index]!.text],
  );

describe.for(VOICES)('in the voice %s', (voice) => {
  const sent = speak([SENTENCES[0]!], { voice });
  const other = speak([SENTENCES[1]!], { voice });
  const heard = (line: Line): number => sent.words.length - lostWords(sent, line).length;

  test.for<[string, Line]>([
    ['30 dB less level', (pcm) => applyGain(pcm, -30)],
    ['mu-law at 8 kHz', mulaw],
    ['noise at 20 dB SNR', (pcm) => noisy(pcm, 20)],
    ['mild clipping', (pcm) => clipped(pcm, 0.5)],
    ['hard clipping', (pcm) => clipped(pcm, 0.25)],
    ['an echo of other speech', (pcm) => mix(pcm, other.pcm, 0.1)],
  ])('every word survives %s', ([, line]) => {
    expect(lostWords(sent, line)).toEqual([]);
  });

  test.for<[string, Line]>([
    ['twice the rate', (pcm) => resample(pcm, 16_000, 8000)],
    ['three times the rate', (pcm) => resample(pcm, 48_000, 16_000)],
    ['half the rate', (pcm) => resample(pcm, 8000, 16_000)],
    ['noise at −5 dB SNR', (pcm) => noisy(pcm, -5)],
    ['noise alone', (pcm) => mix(new Int16Array(pcm.length), whiteNoise(pcm.length), 3000)],
    ['another sentence', () => padded(other.pcm)],
    ['another sentence, clipped hard', () => clipped(padded(other.pcm), 0.1)],
  ])('nothing is heard from %s', ([, line]) => {
    expect(heard(line)).toBe(0);
  });

  test('most words survive 10 dB SNR, and fewer survive 3 dB', () => {
    const atTen = heard((pcm) => noisy(pcm, 10));
    expect(atTen).toBeGreaterThan(sent.words.length / 2);
    expect(heard((pcm) => noisy(pcm, 3))).toBeLessThan(atTen);
  });

  test('on a clean line each word is reported with its exact place, in the frame that ends it', () => {
    const frameEnd = (at: number): number => Math.ceil(at / 320) * 320;
    expect(listen([sent], padded(sent.pcm))).toEqual(
      sent.words.map(({ start, end }, index) => ({
        id: 0,
        index,
        heard: true,
        start: LEAD + start,
        end: LEAD + end,
        at: frameEnd(LEAD + end),
      })),
    );
  });

  test('on a noisy telephone line words after the first are placed within 10 ms and reported within 40 ms', () => {
    for (const { index, end, at } of listen([sent], mulaw(noisy(padded(sent.pcm), 20))).slice(1)) {
      expect(Math.abs(end - LEAD - sent.words[index]!.end)).toBeLessThanOrEqual(ms(10));
      expect(at - end).toBeLessThanOrEqual(ms(40));
    }
  });

  test('a lone "yes" on that line is reported within 40 ms', () => {
    const yes = speak(['Yes.'], { voice });
    const [verdict] = listen([yes], mulaw(noisy(padded(yes.pcm), 20)));
    expect(verdict!.heard).toBe(true);
    expect(verdict!.at - verdict!.end).toBeLessThanOrEqual(ms(40));
  });
});

test('every word survives Opus, a room and a stretched playout', (context) => {
  needsProgram(context, 'ffmpeg');
  needsProgram(context, 'sox');
  const sent = speak([SENTENCES[1]!], { voice: 'rms' });
  expect(lostWords(sent, (pcm) => opus(pcm, 24))).toEqual([]);
  expect(lostWords(sent, (pcm) => sox(pcm, 'gain -6 reverb 40 50 40 highpass 300 lowpass 3400'))).toEqual([]);
  expect(lostWords(sent, (pcm) => sox(pcm, 'tempo -s 1.03'))).toEqual([]);
});

test('human speech is heard whole, also when quiet or on a telephone, and never as another clip', (context) => {
  needsPath(context, TEST_DATA, 'pocketsphinx-testdata');
  needsProgram(context, 'pocketsphinx_batch');
  const clips = humanSpeech();
  expect(clips.flatMap((clip) => clip.words)).toHaveLength(92);
  for (const [i, clip] of clips.entries()) {
    expect(lostWords(clip, (pcm) => applyGain(pcm, -25))).toEqual([]);
    expect(lostWords(clip, (pcm) => mulaw(noisy(pcm, 20)))).toEqual([]);
    expect(heardIndexes(listen([clip], padded(clips.at(i - 1)!.pcm)))).toEqual([]);
  }
});
