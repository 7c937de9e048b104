import { toAtoms } from './atoms.ts';
import { type Node, sharePath } from './lattice.ts';
import { readDigits } from './numbers.ts';
import { spokenForms } from './spoken-forms.ts';
import { splitWords, wordKey } from './words.ts';

/** Whether the text says the phrase in whole consecutive words: `fifty` finds `50`, `five` does not find `25`. */
export function containsSpoken(text: string, phrase: string): boolean {
  const phraseWords = splitWords(phrase);
  const wanted = toAtoms(phraseWords);
  if (wanted.length === 0) return false;
  const atoms = toAtoms(splitWords(text));
  // Three digits or more may be part of a phone or account number, however that is grouped.
  const run = readDigits(phraseWords, 0);
  const isDigitString = run?.end === phraseWords.length && run.digits.length >= 3;
  const isBreak = (node: Node) =>
    node.isBreak || (isDigitString && /^\d{7,}$/.test(atoms[node.atom]?.text ?? ''));
  return sharePath(spokenForms(wanted), spokenForms(atoms).filter(isBreak), isBreak);
}

/** Every place, none overlapping, where the phrase stands apart from case and punctuation. Half-open. */
export function findWords(words: readonly string[], phrase: string): [number, number][] {
  const wanted = splitWords(phrase).map(wordKey);
  const keys = words.map(wordKey);
  const places: [number, number][] = [];
  for (let start = 0; wanted.length > 0 && start + wanted.length <= keys.length; start++) {
    if (!wanted.every((key, i) => key === keys[start + i])) continue;
    places.push([start, start + wanted.length]);
    start += wanted.length - 1;
  }
  return places;
}
