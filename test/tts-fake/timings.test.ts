import { expect, test } from 'vitest';
import { rmsDbfs } from '../../src/pcm/levels.ts';
import { synthesise } from '../../src/tts-fake/flite.ts';
import { tokensOf } from '../../src/tts-fake/tokens.ts';
import { phoneOwners } from '../../src/tts-fake/phone-owners.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { VOICES } from '../../src/tts-fake/voices.ts';
import { splitWords } from '../../src/text/words.ts';
import type { Utterance } from '../../src/contracts/speech.ts';
import { emptyCache, quietRuns } from './rig.ts';

emptyCache();

function expectEveryWordInOrder({ pcm, words }: Utterance, text: string): void {
  expect(words.map((word) => word.text)).toEqual(splitWords(text));
  expect([words[0]!.start, words.at(-1)!.end]).toEqual([0, pcm.length]);
  words.forEach(({ start, end }, i) => {
    expect(start).toBeGreaterThanOrEqual(words[i - 1]?.end ?? 0);
    expect(rmsDbfs(pcm.subarray(start, end))).toBeGreaterThan(-40);
  });
}

test.for(VOICES)('%s times every written word, near −20 dBFS and without clipping', (voice) => {
  const text = "Hi, I'd like the $42.50 back. Is José at gate A?";
  const said = speak([text], { voice });
  expectEveryWordInOrder(said, text);
  expect(Math.abs(rmsDbfs(said.pcm) + 20)).toBeLessThan(2);
  expect(said.pcm.some((sample) => Math.abs(sample) > 30_000)).toBe(false);
});

test.for(VOICES)("%s's timings put the hiss of each s in the word that has one", (voice) => {
  const { pcm, words } = speak(['mom sees no sis among all six women'], { voice });
  const hisses = words.map(({ start, end }) => {
    // A hiss crosses zero far more often than a vowel or a nasal does.
    const inner = pcm.subarray(start + 480, end - 480);
    const crossings = Array.from(inner, (sample, i) => Number(sample * (inner[i + 1] ?? 0) < 0));
    return crossings.some((_, i) => i % 80 === 0 && crossings.slice(i, i + 320).filter(Boolean).length > 110);
  });
  expect(hisses).toEqual([false, true, false, true, false, false, true, false]);
});

test.for(VOICES)('%s makes a pause exactly as long as asked', (voice) => {
  const { pcm, words } = speak(['five', { pause: 14_401 }, 'two'], { voice });
  expect(quietRuns(pcm, 0, 1000)).toEqual([14_401]);
  expect(words[1]!.start - words[0]!.end).toBe(14_401);
  expect(rmsDbfs(pcm.subarray(words[0]!.end - 160, words[0]!.end))).toBeGreaterThan(-50);
  expect(rmsDbfs(pcm.subarray(words[1]!.start, words[1]!.start + 160))).toBeGreaterThan(-50);
});

test('a pause may lead, trail or stand alone', () => {
  const { pcm, words } = speak([{ pause: 100 }, 'yes', { pause: 200 }], { voice: 'rms' });
  expect(words).toEqual([{ text: 'yes', start: 100, end: pcm.length - 200 }]);
  expect(speak([{ pause: 5 }, ' ', '...', ''], { voice: 'rms' })).toEqual({
    pcm: new Int16Array(5),
    words: [],
  });
});

test.for([0.5, 1])('at rate %d, punctuation leaves 120 ms that belongs to no word', (rate) => {
  const { pcm, words } = speak(['Well... no, really. Why? Oh no'], { voice: 'rms', rate });
  expect(words.slice(1).map((word, i) => word.start - words[i]!.end)).toEqual([1920, 1920, 1920, 1920, 0]);
  expect(Math.max(...quietRuns(pcm, 100, 1))).toBeLessThan(1920 + 160);
});

test('the rate scales the length', () => {
  const length = (rate: number): number =>
    speak(['my number is nine nine one'], { voice: 'rms', rate }).pcm.length;
  expect(length(0.5) / length(1)).toBeCloseTo(2, 0.7);
  expect(length(1) / length(2)).toBeCloseTo(2, 0.7);
});

test('a text of over 2,000 characters keeps every word, with punctuation or without', () => {
  const text = `${'Please send the parcel to the office, not the house. '.repeat(30)}${'and then some more '.repeat(25)}`;
  expectEveryWordInOrder(speak([text], { voice: 'kal16' }), text);
});

test('words in another script get sound and timings, and different words sound different', () => {
  const text = 'привет мир order 注文 مرحبا';
  expectEveryWordInOrder(speak([text], { voice: 'rms' }), text);
  const [yes, no] = ['да', 'не'].map((word) => speak([word], { voice: 'rms' }).pcm);
  expect(yes).not.toEqual(no);
});

test('hums are hummed, and the letter A is not the article', () => {
  const phones = (text: string): string =>
    synthesise(
      tokensOf(splitWords(text))
        .map((token) => token.text)
        .join(' '),
      'kal16',
      1,
    )
      .phones.map((phone) => phone.name)
      .join(' ');
  expect(phones('mm-hmm')).toMatch(/^pau a\w m hh a\w m pau$/);
  expect(phones('a plan A now')).toMatch(/^pau ax p l ae n ey n aw pau$/);
});

test('a phone that the sentence changes or adds stays with its word', () => {
  const alone = [['dh', 'ax'], ['d', 'r'], [], ['n', 'ow']];
  expect(phoneOwners(['dh', 'iy', 'd', 'aa', 'k', 'r', 'n', 'ow'], alone)).toEqual([0, 0, 1, 1, 1, 1, 3, 3]);
});

test('an unknown voice or a rate out of range is refused with the choices', () => {
  expect(() => speak(['hi'], { voice: 'alloy' })).toThrow(
    'there is no voice "alloy": choose one of rms, slt',
  );
  for (const rate of [0.4, 2.1, Number.NaN]) {
    expect(() => speak(['hi'], { voice: 'rms', rate })).toThrow('must be from 0.5 to 2');
  }
});
