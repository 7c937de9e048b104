import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { Listener } from '../../src/listening/listener.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { BOTH_PATHS, feed, heardIndexes, listen, padded, SENTENCES, silence } from './rig.ts';

const say = (text: string) => speak([text], { voice: 'rms' });
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

describe.for(BOTH_PATHS)('on %s', ([, line]) => {
  test('of a repeated word, only the one that was silenced is lost', () => {
    const fives = say(SENTENCES[6]!);
    const stream = fives.pcm.slice().fill(0, fives.words[1]!.start, fives.words[1]!.end);
    expect(heardIndexes(listen([fives], line(padded(stream))))).toEqual([0, 2, 3, 4, 5]);
  });

  test('a long utterance that repeats itself is followed from its first copy', () => {
    const sent = speak(
      Array.from({ length: 10 }, () => SENTENCES[0]!),
      { voice: 'rms' },
    );
    expect(heardIndexes(listen([sent], line(padded(sent.pcm))))).toEqual(upTo(140));
  });

  test('an utterance expected twice goes to the earlier id, and to the later when played again', () => {
    const listener = new Listener();
    listener.expect(1, say('Yes.'));
    listener.expect(2, say('Yes.'));
    const stream = line(padded(say('Yes.').pcm));
    expect(feed(listener, stream)).toMatchObject([{ id: 1, heard: true }]);
    expect(feed(listener, stream)).toMatchObject([{ id: 2, heard: true }]);
  });

  test('a reply that was cut off gains no words from a later one that repeats them', () => {
    const cut = say('Your refund will arrive in five days.');
    const later = say('As I said, it will arrive in five days.');
    const stream = concat([cut.pcm.subarray(0, cut.words[1]!.end), silence(500), later.pcm]);
    const verdicts = listen([cut, later], line(padded(stream)));
    expect(heardIndexes(verdicts, 0)).toEqual([0, 1]);
    expect(heardIndexes(verdicts, 1)).toEqual(upTo(9));
  });

  test('a reply that was never played takes no words from one that opens the same way', () => {
    const played = say('I can help you with your order.');
    const verdicts = listen([say('I can help you with that refund.'), played], line(padded(played.pcm)));
    expect(heardIndexes(verdicts, 0)).toEqual([]);
    expect(heardIndexes(verdicts, 1)).toEqual(upTo(7));
  });

  test('utterances are heard back to back and out of order', () => {
    const [a, b, c] = [say(SENTENCES[0]!), say('Yes.'), say(SENTENCES[1]!)];
    const verdicts = listen([a, b, c], line(padded(concat([b.pcm, c.pcm, a.pcm]))));
    expect(verdicts.filter((verdict) => !verdict.heard)).toEqual([]);
  });

  test('whatever is cut, paused or chunked, each word gets one verdict, in order and inside the stream', () => {
    const pool = [SENTENCES[0]!, SENTENCES[6]!, 'Yes.', 'Your refund — today.'].map(say);
    const share = fc.double({ min: 0, max: 1, noNaN: true });
    const piece = fc.record({ id: fc.nat(3), from: share, to: share, gapMs: fc.nat(400) });
    const property = fc.property(
      fc.array(piece, { maxLength: 4 }),
      fc.integer({ min: 1, max: 2000 }),
      (pieces, chunk) => {
        const parts = pieces.flatMap(({ id, from, to, gapMs }) => {
          const { pcm } = pool[id]!;
          return [
            pcm.subarray(Math.min(from, to) * pcm.length, Math.max(from, to) * pcm.length),
            silence(gapMs),
          ];
        });
        const stream = line(padded(concat(parts)));
        const verdicts = listen(pool, stream, chunk);
        for (const [id, { words }] of pool.entries()) {
          expect(verdicts.filter((each) => each.id === id).map((each) => each.index)).toEqual(
            upTo(words.length),
          );
        }
        expect(verdicts.every(({ start, end }) => start >= 0 && start <= end && end <= stream.length)).toBe(
          true,
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

test('an utterance that never arrives has no verdicts until it is forgotten', () => {
  const listener = new Listener();
  listener.expect(7, say('Yes.'));
  expect([...feed(listener, silence(8000)), ...listener.flush()]).toEqual([]);
  expect(listener.forget(7)).toMatchObject([{ id: 7, index: 0, heard: false, silent: true }]);
  expect(feed(listener, padded(say('Yes.').pcm))).toEqual([]);
});
