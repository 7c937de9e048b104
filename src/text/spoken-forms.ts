import type { Atom } from './atoms.ts';
import { AS_WRITTEN, Lattice, type Node, sharePath } from './lattice.ts';
import { readAbbreviations, readSilentMarks } from './readings/abbreviations.ts';
import { readDates } from './readings/dates.ts';
import { readMoney } from './readings/money.ts';
import { readNumbers } from './readings/numbers.ts';
import { readSpellings } from './readings/spellings.ts';
import { readTimes } from './readings/times.ts';

// Dates need the breaks that numbers set, and silent marks copy every edge before them.
const READINGS = [
  readNumbers,
  readMoney,
  readTimes,
  readDates,
  readSpellings,
  readAbbreviations,
  readSilentMarks,
];

/** The lattice of everything that a text could be said as. */
export function spokenForms(atoms: readonly Atom[]): Node[] {
  const lattice = new Lattice(atoms);
  let start = 0;
  let plainWord = '';
  atoms.forEach((atom, at) => {
    lattice.read(at, at + 1, atom.text, AS_WRITTEN);
    plainWord += atom.text;
    if (atom.after === '') return;
    if (start < at) lattice.read(start, at + 1, plainWord, AS_WRITTEN);
    start = at + 1;
    plainWord = '';
  });
  for (const read of READINGS) read(lattice);
  return lattice.finish();
}

export function soundSame(a: readonly Node[], b: readonly Node[]): boolean {
  return sharePath(a, b.slice(0, 1), (node) => node.index === b.length - 1);
}
