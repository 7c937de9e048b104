import { fromMs, type Samples } from '../../clock/samples.ts';
import { splitWords, wordKey } from '../../text/words.ts';
import type { Span } from '../../trace/notes.ts';
import { groupBy, type Moment, type Timeline } from '../timeline.ts';
import type { Owners } from './owners.ts';

/** The longest breath between two sentences of one reply. */
export const BREATH = fromMs(600);

/** A text that the agent gave to our voice, and what the caller heard of it. */
export interface Speech extends Moment {
  readonly id: number;
  readonly turn: number;
  readonly text: string;
  /** Before any retries. */
  readonly firstAskedAt: Samples;
  readonly fault: 'silent' | 'fails' | undefined;
  readonly played: readonly (Span & { word: number; text: string })[];
  /** Whether its last word was played. */
  readonly whole: boolean;
  /** The words that the agent never put on the line, as against those that the line lost. */
  readonly unsent: readonly number[];
}

export function readSpeeches(timeline: Timeline, owners: Owners): Speech[] {
  const [played, sent] = [wordsOf(timeline, 'word_played'), wordsOf(timeline, 'word_sent')];
  const firstCommit = timeline.events('turn_committed')[0]?.at ?? Infinity;
  const faults = new Map(timeline.notes('speech_ready').map((note) => [note.speech, note.fault]));
  return timeline.notes('speech_requested').flatMap(({ speech, text, at, index }) => {
    const count = splitWords(text).length;
    if (count === 0) return [];
    const once = new Map((played.get(speech) ?? []).toReversed().map((note) => [note.word, note]));
    const words = [...once.values()].sort((a, b) => a.word - b.word);
    const whole = once.has(count - 1);
    const left = new Set([...once.keys(), ...(sent.get(speech) ?? []).map(({ word }) => word)]);
    const owner = owners.ofEntry[index]!;
    // A phrase that was made ahead of the call answers the line after which it is played.
    const isStock = owner === 0 && (words[0]?.end ?? 0) > firstCommit;
    return [
      {
        id: speech,
        turn: isStock ? owners.answeringAt(words[0]!.end) : owner,
        text,
        at,
        index,
        firstAskedAt: at,
        fault: faults.get(speech),
        played: words,
        whole,
        unsent: Array.from({ length: count }, (_, word) => word).filter((word) => !left.has(word)),
      },
    ];
  });
}

/** The ear cannot tell two requests for the same text apart: one playing of it goes to the later. */
function wordsOf(timeline: Timeline, name: 'word_played' | 'word_sent') {
  const played = groupBy(timeline.notes(name), (note) => note.speech);
  for (const requests of groupBy(timeline.notes('speech_requested'), ({ text }) => text).values()) {
    requests.slice(1).forEach((later, before) => {
      const earlier = requests[before]!.speech;
      const [words, own] = [played.get(earlier) ?? [], played.get(later.speech)];
      const from = words.findLastIndex((word, place) => word.word <= (words[place - 1]?.word ?? Infinity));
      const start = words[from]?.start ?? -1;
      if (start < later.at || (own && Math.abs(own[0]!.start - start) > BREATH)) return;
      played.set(earlier, words.slice(0, from));
      played.set(later.speech, own ?? words.slice(from));
    });
  }
  return played;
}

export function textKey(text: string): string {
  return splitWords(text).map(wordKey).join(' ');
}

/** A text that is asked for again before it was played to its end counts once, as its best attempt. */
export function withoutRetries(speeches: readonly Speech[]): Speech[] {
  const kept: Speech[] = [];
  const unfinished = new Map<string, number>();
  for (const speech of speeches) {
    const key = speeches.length > 1 ? textKey(speech.text) : '';
    const place = unfinished.get(key) ?? kept.length;
    const { played, firstAskedAt } = kept[place] ?? speech;
    if (speech.played.length >= played.length) kept[place] = { ...speech, firstAskedAt };
    if (kept[place]!.whole) unfinished.delete(key);
    else unfinished.set(key, place);
  }
  return kept;
}
