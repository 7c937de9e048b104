import { type Bounds, rangeOf } from '../../scenario/schema/expect.ts';
import { splitWords } from '../../text/words.ts';
import type { CallFacts } from '../facts.ts';
import { describeCount, ms } from '../wording.ts';
import { noEvidence, type Outcome, outcome } from './check.ts';

function isIn(value: number, stated: number | Bounds): boolean {
  const { min, max } = rangeOf(stated);
  return value >= min && value <= max;
}

export function lines({ turns }: CallFacts, stated: number | Bounds): Outcome {
  const count = turns.filter(({ line }) => line.spoken).length;
  return outcome(isIn(count, stated), describeCount(stated, 'line'), String(count));
}

export function longestReply({ turns, replies }: CallFacts, stated: number | Bounds): Outcome {
  const expected = describeCount(stated, 'word');
  const all = [replies.of(0), ...turns.map(({ reply }) => reply)];
  if (all.every(({ text }) => text === null)) return noEvidence('transcripts', expected);
  const count = Math.max(...all.map(({ text }) => splitWords(text ?? '').length));
  return outcome(isIn(count, stated), expected, String(count));
}

export function duration({ timeline }: CallFacts, { min, max }: Bounds): Outcome {
  const expected = [min !== undefined && `at least ${ms(min)}`, max !== undefined && `at most ${ms(max)}`];
  const length = timeline.hungUpAt;
  return outcome(isIn(length, { min, max }), expected.filter(Boolean).join(' and '), ms(length));
}
