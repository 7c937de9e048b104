import { type Samples, toMs } from '../clock/samples.ts';

const MAX_QUOTED = 160;

export function ms(samples: Samples): string {
  return `${toMs(samples)} ms`;
}

export function shortened(text: string): string {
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
