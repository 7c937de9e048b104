import type { MishearRule } from '../scenario/schema/stt.ts';
import { findWords } from '../text/match.ts';
import { joinWords, splitWords, trimPunctuation, wordKey } from '../text/words.ts';

/** Words `from` up to `to` are written as something else. `shares[i]` is what stands for word `from + i`. */
export interface Rewrite {
  readonly from: number;
  readonly to: number;
  readonly shares: readonly (readonly string[])[];
  /** It does not happen at all where one of its words was lost. */
  readonly needsEveryWord: boolean;
}

/** Words that come with word `anchor`, when that is heard. */
interface Insertion {
  readonly anchor: number;
  readonly side: 'before' | 'after';
  readonly words: readonly string[];
}

/** What was done to words `from` up to `to`. An empty range is an insertion. */
export interface Misheard {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** The phrase that a rule looks for. An insertion at the start of the line has none. */
export function phraseOf(rule: MishearRule): string | undefined {
  if ('replace' in rule) return rule.replace;
  return 'drop' in rule ? rule.drop : rule.after;
}

/** How the words of one line come out of the recogniser. The first claim on a word wins. */
export class Mishearing {
  readonly #words: readonly string[];
  readonly #rewriteOf: (Rewrite | undefined)[] = [];
  readonly #insertions: Insertion[] = [];

  constructor(words: readonly string[]) {
    this.#words = words;
  }

  apply(rule: MishearRule): void {
    const phrase = phraseOf(rule);
    const places = phrase === undefined ? [] : findWords(this.#words, phrase);
    if (!('insert' in rule)) {
      for (const [from, to] of places) this.replace(from, to, 'with' in rule ? rule.with : '');
      return;
    }
    const words = splitWords(rule.insert);
    if (phrase === undefined) this.#insertions.push({ anchor: 0, side: 'before', words });
    for (const [, to] of places) this.#insertions.push({ anchor: to - 1, side: 'after', words });
  }

  /** Keeps the punctuation around the old words, unless the new ones bring their own. */
  replace(from: number, to: number, text: string): void {
    const words = splitWords(text);
    if (words.length > 0) {
      const last = words.length - 1;
      if (!marksOf(words[0]!).before) words[0] = marksOf(this.#words[from]!).before + words[0];
      if (!marksOf(words[last]!).after) words[last] += marksOf(this.#words[to - 1]!).after;
    }
    this.#claim({ from, to, shares: spread(words, to - from), needsEveryWord: true });
  }

  /** The words that both texts start and end with stay in place, so a pause splits both alike. */
  replaceAll(text: string): void {
    const sent = this.#words;
    const words = splitWords(text);
    const same = (a: string | undefined, b: string | undefined) =>
      a !== undefined && b !== undefined && wordKey(a) === wordKey(b);
    const most = Math.min(sent.length - 1, words.length);
    let head = 0;
    let tail = 0;
    while (head < most && same(sent[head], words[head])) head++;
    while (head + tail < most && same(sent.at(-1 - tail), words.at(-1 - tail))) tail++;
    const shares = [
      ...spread(words.slice(0, head), head),
      ...spread(words.slice(head, words.length - tail), sent.length - head - tail),
      ...spread(words.slice(words.length - tail), tail),
    ];
    this.#claim({ from: 0, to: sent.length, shares, needsEveryWord: false });
  }

  /** The transcript of words `from` up to `to`, of which only those in `heard` arrived. */
  render(from: number, to: number, heard: ReadonlySet<number>): { words: string[]; misheard: Misheard[] } {
    const words: string[] = [];
    const misheard: Misheard[] = [];
    const insert = (anchor: number, side: Insertion['side']) => {
      for (const insertion of this.#insertions) {
        if (insertion.anchor !== anchor || insertion.side !== side) continue;
        const at = side === 'before' ? anchor : anchor + 1;
        words.push(...insertion.words);
        misheard.push({ from: at, to: at, text: joinWords(insertion.words) });
      }
    };
    for (let index = from; index < to; ) {
      const rewrite = this.#rewriteOf[index];
      const end = Math.min(to, rewrite?.to ?? index + 1);
      const arrived = Array.from({ length: end - index }, (_, i) => index + i).filter((i) => heard.has(i));
      const applies = rewrite && (!rewrite.needsEveryWord || arrived.length === end - index);
      const shareOf = (i: number) => (applies ? rewrite.shares[i - rewrite.from]! : [this.#words[i]!]);
      for (const i of arrived) {
        insert(i, 'before');
        words.push(...shareOf(i));
        insert(i, 'after');
      }
      if (applies && arrived.length > 0) {
        misheard.push({ from: index, to: end, text: joinWords(arrived.flatMap(shareOf)) });
      }
      index = end;
    }
    return { words, misheard };
  }

  #claim(rewrite: Rewrite): void {
    if (this.#rewriteOf.slice(rewrite.from, rewrite.to).some(Boolean)) return;
    for (let i = rewrite.from; i < rewrite.to; i++) this.#rewriteOf[i] = rewrite;
  }
}

function marksOf(word: string): { before: string; after: string } {
  const bare = trimPunctuation(word);
  const at = word.indexOf(bare);
  return { before: word.slice(0, at), after: word.slice(at + bare.length) };
}

/** Deals the words out, in order, over this many places. */
function spread(words: readonly string[], places: number): string[][] {
  const edge = (place: number) => Math.ceil((place * words.length) / places);
  return Array.from({ length: places }, (_, place) => words.slice(edge(place), edge(place + 1)));
}
