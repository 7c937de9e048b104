import { describe, expect, test } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { Listener } from '../../src/listening/listener.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import {
  BOTH_PATHS,
  feed,
  heardIndexes,
  LEAD,
  listen,
  mix,
  ms,
  padded,
  SENTENCES,
  silence,
  whiteNoise,
} from './rig.ts';

const sent = speak([SENTENCES[1]!], { voice: 'rms' });
const { pcm, words } = sent;
const all = words.map((_, index) => index);
const except = (...lost: number[]): number[] => all.filter((index) => !lost.includes(index));
const middle = (index: number): number => (words[index]!.start + words[index]!.end) >> 1;

describe.for(BOTH_PATHS)('on %s', ([, line]) => {
  const hear = (...pieces: Int16Array[]) => listen([sent], line(padded(concat(pieces))));

  test('a silenced stretch loses the words inside it, as silent, and no others', () => {
    const verdicts = hear(pcm.slice().fill(0, words[4]!.start, words[6]!.end));
    expect(heardIndexes(verdicts)).toEqual(except(4, 5, 6));
    expect(verdicts.filter((verdict) => verdict.silent).map((verdict) => verdict.index)).toEqual([4, 5, 6]);
  });

  test('a word under a burst of noise is lost, but not as silent', () => {
    const { start, end } = words[5]!;
    const burst = mix(pcm.subarray(start, end), whiteNoise(end - start), 20_000);
    const verdicts = hear(pcm.subarray(0, start), burst, pcm.subarray(end));
    expect(heardIndexes(verdicts)).toEqual(except(5));
    expect(verdicts[5]!.silent).toBeUndefined();
  });

  test('half a word is not enough, and one lost packet does no harm', () => {
    expect(heardIndexes(hear(pcm.slice().fill(0, words[5]!.start, middle(5))))).toEqual(except(5));
    const holed = pcm.slice();
    for (const index of all) holed.fill(0, middle(index), middle(index) + ms(20));
    expect(heardIndexes(hear(holed))).toEqual(all);
  });

  test('after missing frames the words that follow are found at their new places', () => {
    const missing = words[5]!.end - words[3]!.start;
    const verdicts = hear(pcm.subarray(0, words[3]!.start), pcm.subarray(words[5]!.end));
    expect(heardIndexes(verdicts)).toEqual(except(3, 4, 5));
    expect(Math.abs(verdicts[8]!.end - (LEAD + words[8]!.end - missing))).toBeLessThanOrEqual(ms(10));
  });

  test('a stream that begins in mid-utterance loses only what came before', () => {
    expect(heardIndexes(listen([sent], line(pcm.subarray(words[4]!.start))))).toEqual(except(0, 1, 2, 3));
  });

  test('a pause of three seconds inside a word loses nothing', () => {
    const verdicts = hear(pcm.subarray(0, middle(5)), silence(3000), pcm.subarray(middle(5)));
    expect(heardIndexes(verdicts)).toEqual(all);
    expect(Math.abs(verdicts[6]!.end - (LEAD + words[6]!.end + ms(3000)))).toBeLessThanOrEqual(ms(10));
  });

  test('a word before a long pause is reported during the pause', () => {
    const hesitant = speak(['Well,', { pause: ms(900) }, 'maybe not.'], { voice: 'rms' });
    const [first] = listen([hesitant], line(padded(hesitant.pcm)));
    expect(first!.heard).toBe(true);
    expect(first!.at - first!.end).toBeLessThan(ms(250));
  });

  test('words that never come are given up without being forgotten', () => {
    const listener = new Listener();
    listener.expect(0, sent);
    const verdicts = feed(listener, line(concat([pcm.subarray(0, words[9]!.end), silence(7000)])));
    expect(verdicts.map((verdict) => verdict.heard)).toEqual(all.map((index) => index <= 9));
  });

  test('a flush reports a word that has all but arrived, and the rest can still follow', () => {
    const stream = line(padded(pcm));
    const stall = LEAD + words[4]!.end - ms(10);
    const listener = new Listener();
    listener.expect(0, sent);
    feed(listener, stream.subarray(0, stall));
    expect(heardIndexes(listener.flush())).toEqual([4]);
    expect(heardIndexes(feed(listener, stream.subarray(stall)))).toEqual(except(0, 1, 2, 3, 4));
  });
});
