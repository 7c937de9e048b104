import { fromMs, type Samples } from '../clock/samples.ts';
import { splitWords } from '../text/words.ts';
import type { Turn } from './schema/turn.ts';
import { readDuration } from './duration.ts';

const PAUSE = /\[\s*pause(?![a-z])([^\]]*)\]/i;
const STAGE_DIRECTION = /\[(?:cough|laugh|sigh|sneeze|breath|noise|music|silence)(?:s|ing|ter)?\]/i;
const MAX_PAUSE = fromMs(10 * 60_000);

/** The text between the pauses of a line, and the pauses. Loading has refused any that cannot be read. */
export function speechParts(say: string): (string | { pause: Samples })[] {
  return say.split(PAUSE).flatMap((piece, index): (string | { pause: Samples })[] => {
    if (index % 2 === 1) return [{ pause: Number(readDuration(piece)) }];
    return piece.trim() ? [piece.trim()] : [];
  });
}

/** The words of a line, without its pauses. Empty for a line that has none. */
export function sentText(line: Pick<Turn, 'say' | 'text'>): string {
  return speechParts(line.say ?? line.text ?? '')
    .filter((part) => typeof part === 'string')
    .join(' ');
}

/** The indexes of the words that a pause follows. */
export function pausesAfter(say: string): number[] {
  const indexes = new Set<number>();
  let words = 0;
  for (const part of speechParts(say)) {
    if (typeof part === 'string') words += splitWords(part).length;
    else if (words > 0) indexes.add(words - 1);
  }
  return [...indexes];
}

/** What is wrong with the pauses of a line, if anything. */
export function pauseProblem(say: string): string | undefined {
  for (const [index, piece] of say.split(PAUSE).entries()) {
    if (index % 2 === 0) {
      const slip =
        /\[\s*(?:pause\b[^\]]*$|[a-z]*\s*\d[\d.]*\s*m?s\s*\])|[(<{]\s*pause\s+\d[^)>}]*[)>}]/i.exec(piece);
      if (slip) return `has "${slip[0]}", which would be read aloud: write a pause as [pause 900ms]`;
      const noise = STAGE_DIRECTION.exec(piece);
      if (noise)
        return `has "${noise[0]}", which would be read aloud: give a sound its own line, as in "- sound: cough"`;
      continue;
    }
    const pause = readDuration(piece);
    if (typeof pause === 'string') return `has a pause that ${pause}`;
    if (pause > MAX_PAUSE) return `has a pause over the limit of 10min (got ${piece.trim()})`;
  }
  return undefined;
}
