import { distance } from 'fastest-levenshtein';

/** A class's name and the id that LiveKit makes of it come out the same. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** Stricter than a suggestion, since the name may be right for a step that is yet to come. */
export function isSlip(written: string, real: string): boolean {
  const [a, b] = [plainName(written), plainName(real)];
  const differsByNumber = a !== b && a.replace(/\d/g, '') === b.replace(/\d/g, '');
  return !differsByNumber && distance(a, b) <= (a.length > 8 ? 2 : 1);
}
