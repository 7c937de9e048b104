import { fromMs, type Samples } from '../clock/samples.ts';
import { speakable } from '../text/speakable.ts';
import { splitWords } from '../text/words.ts';
import type { Span } from '../trace/notes.ts';
import { covered } from './speech.ts';

/** Thirteen letters a second is ordinary speech. */
const LETTER = fromMs(75);
/** What a line takes beyond its letters, in letters: a lone "no" is drawn out. */
const LINE_LETTERS = 3;
/** The spread of the logarithm of a line's pace, about the speaker's own. */
const PACE_SPREAD = 0.3;
const MAX_PACE_RATIO = 4;
// Costs, in the unit of half a squared standard score.
const SKIP_COST = 2;
const SKIP_COST_PER_SECOND = 6;
const ANSWER_INSIDE_COST = 10;
const GAP_COST_PER_SECOND = 3;
const MAX_GAP_COST = 12;

export interface Placement {
  readonly spans: readonly Span[];
  /** For each line, on average. Under 2 is a good fit. */
  readonly misfit: number;
}

/**
 * Shares stretches of speech among lines that have no times, in order: each line gets speech of about the length
 * that its letters take, and lines end at the longest gaps and where the agent answers. A cough can be left out.
 */
export function placeByOrder(
  texts: readonly string[],
  speech: readonly Span[],
  agent: readonly Span[],
): Placement | undefined {
  if (texts.length > speech.length) return undefined;
  const letters = texts.map(lettersOf);
  const measured = covered(speech) / letters.reduce((sum, count) => sum + count, 0);
  const letter = Math.min(2 * LETTER, Math.max(LETTER / 2, measured));
  const lengths = speech.map(({ start, end }) => end - start);
  const skips = lengths.map((length) => SKIP_COST + SKIP_COST_PER_SECOND * seconds(length));
  const joins = speech.map(({ start }, index) => {
    const gap = { start: speech[index - 1]?.end ?? start, end: start };
    const answer = Math.min(1, Math.max(0, seconds(covered(agent, gap)) - 0.5));
    return (
      Math.min(MAX_GAP_COST, GAP_COST_PER_SECOND * seconds(gap.end - gap.start)) + ANSWER_INSIDE_COST * answer
    );
  });

  // costs[n] is the least cost of the lines so far over the first n stretches. takes[line][n] is 0 for a skip.
  let costs = new Float64Array(speech.length + 1);
  for (const [index, skip] of skips.entries()) costs[index + 1] = costs[index]! + skip;
  const takes = letters.map((count) => {
    const expected = count * letter;
    const next = new Float64Array(costs.length).fill(Infinity);
    const taken = new Uint16Array(costs.length);
    for (let n = 1; n < costs.length; n++) {
      next[n] = next[n - 1]! + skips[n - 1]!;
      for (let first = n - 1, length = 0, joined = 0; first >= 0; joined += joins[first--]!) {
        length += lengths[first]!;
        if (length > expected * MAX_PACE_RATIO && first < n - 1) break;
        if (costs[first]! + joined >= next[n]!) continue;
        const cost = costs[first]! + joined + paceCost(length, expected);
        if (cost < next[n]!) [next[n], taken[n]] = [cost, n - first];
      }
    }
    costs = next;
    return taken;
  });

  const spans: Span[] = [];
  let n = speech.length;
  for (const taken of takes.toReversed()) {
    while (taken[n] === 0) n--;
    spans.unshift({ start: speech[n - taken[n]!]!.start, end: speech[n - 1]!.end });
    n -= taken[n]!;
  }
  return { spans, misfit: costs.at(-1)! / texts.length + paceCost(measured, LETTER) };
}

/** Whether anyone could say `text` in that much speech, or would take that long. */
export function isPlausible(text: string, speech: Samples): boolean {
  const ratio = speech / (lettersOf(text) * LETTER);
  return ratio > 1 / 3 && ratio < MAX_PACE_RATIO;
}

/** Of what is said: "$25" has the letters of "twenty five dollars". A character of another script is a syllable. */
function lettersOf(text: string): number {
  const words = splitWords(text);
  return speakable(words).reduce((sum, said, index) => {
    const { length } = said?.join('') ?? words[index]!;
    return sum + (said ? length : Math.max(2.5, length));
  }, LINE_LETTERS);
}

function paceCost(length: number, expected: number): number {
  return (Math.log(length / expected) / PACE_SPREAD) ** 2 / 2;
}

function seconds(samples: Samples): number {
  return samples / fromMs(1000);
}
