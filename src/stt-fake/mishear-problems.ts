import type { Turn } from '../scenario/schema/turn.ts';
import { nearest } from '../scenario/schema/values.ts';
import { findWords } from '../text/match.ts';
import { splitWords, trimPunctuation } from '../text/words.ts';
import { phraseOf } from './mishear.ts';

/** The rules of a line that could never fire. Paths start at the line. */
export function mishearProblems(line: Turn, sent: string): { path: (string | number)[]; message: string }[] {
  return (['mishear', 'transcript'] as const).flatMap((name) => problemsOf(name, line[name], sent));
}

function problemsOf(name: string, rules: Turn['mishear'], sent: string) {
  if (!Array.isArray(rules)) return [];
  const words = splitWords(sent);
  const taken = new Set<number>();
  return rules.flatMap((rule, index) => {
    const phrase = phraseOf(rule);
    if (phrase === undefined) return [];
    const key = 'replace' in rule ? 'replace' : 'drop' in rule ? 'drop' : 'after';
    const path = [name, index, key];
    const places = findWords(words, phrase);
    if (places.length === 0) {
      const near = nearest(phrase, words.map(trimPunctuation));
      const fix = near ? `did you mean ${near}?` : 'use whole words of the line, as it writes them';
      return [{ path, message: `matches nothing: "${phrase}" is not in "${sent}"; ${fix}` }];
    }
    if (key === 'after') return [];
    const free = places
      .map(([from, to]) => Array.from({ length: to - from }, (_, i) => from + i))
      .filter((place) => place.every((i) => !taken.has(i)));
    for (const i of free.flat()) taken.add(i);
    if (free.length > 0) return [];
    return [
      { path, message: `matches only words that an earlier rule changes ("${phrase}"): merge the two` },
    ];
  });
}
