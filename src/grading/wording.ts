import { type Samples, toMs } from '../clock/samples.ts';
import { withoutSecrets } from '../files/secrets.ts';
import { type Bounds, rangeOf } from '../scenario/schema/expect.ts';
import { plural } from '../text/amounts.ts';

const MAX_QUOTED = 160;

export function ms(samples: Samples): string {
  return `${toMs(samples)} ms`;
}

export function shortened(whole: string): string {
  // Once it is cut, a secret can no longer be found whole.
  const text = whole.length > MAX_QUOTED ? withoutSecrets(whole) : whole;
  const characters = Array.from(text.slice(0, 2 * MAX_QUOTED + 1));
  return characters.length > MAX_QUOTED ? `${characters.slice(0, MAX_QUOTED).join('')}…` : text;
}

export function quoted(text: string): string {
  return `"${shortened(text)}"`;
}

export function json(value: unknown): string {
  return shortened(JSON.stringify(value) ?? 'nothing');
}

/** The first few, and how many more. */
export function some(phrases: readonly string[], separator = '; ', most = 3): string {
  const unique = [...new Set(phrases)];
  const shown = unique.slice(0, most).join(separator);
  return unique.length > most ? `${shown}${separator}and ${unique.length - most} more` : shown;
}

/** `2 turns`, `at least 1 turn`, `1 to 3 turns` */
export function describeCount(stated: number | Bounds, noun: string): string {
  const { min, max } = rangeOf(stated);
  if (min === max) return plural(min, noun);
  if (max === Infinity) return `at least ${plural(min, noun)}`;
  return `${min === 0 ? 'at most' : `${min} to`} ${plural(max, noun)}`;
}
