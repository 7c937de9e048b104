// What a realtime model's API asks of the agent. Like the other defaults, these are reported only when they fail.
import { fromMs } from '../../clock/samples.ts';
import { joinWords } from '../../text/words.ts';
import type { CallFacts } from '../facts.ts';
import { isStimulus } from '../metrics/barge-in.ts';
import { because, type Reason } from '../reason.ts';
import { groupBy, type Timeline } from '../timeline.ts';
import { ms, quoted, some } from '../wording.ts';
import { type Outcome, outcome } from './check.ts';

/** An agent cannot know what its buffers and the caller's still held. */
const TOLERANCE = fromMs(600);
/** The ear may miss one word at a cut. */
const LEAST_UNHEARD_WORDS = 2;

type Sent = ReturnType<typeof Timeline.prototype.notes<'realtime_spoke'>>;

function rejections({ timeline }: CallFacts, cause: 'truncation' | 'vendor_error'): Reason[] {
  const texts = timeline
    .notes('realtime_rejected')
    .flatMap((note) => (note.cause === cause ? note.text : []));
  return [...new Set(texts)].map((text) => because(cause, text));
}

export function vendorErrors(call: CallFacts): Outcome | undefined {
  const reasons = rejections(call, 'vendor_error');
  if (reasons.length === 0) return undefined;
  return outcome(false, 'no message that the realtime API rejects', String(reasons.length), () =>
    because('vendor_error', some(reasons.map(({ text }) => text))),
  );
}

/** After a barge-in, the model remembers as much of its reply as the caller heard. */
export function truncation(call: CallFacts): Outcome | undefined {
  const { timeline } = call;
  const replies = groupBy(timeline.notes('realtime_spoke'), ({ item }) => item);
  const [reason] = [
    ...rejections(call, 'truncation'),
    ...[...replies].flatMap(([item, sent]) => misremembered(timeline, item, sent) ?? []),
  ];
  return (
    reason && outcome(false, 'a reply truncated where the caller cut in', 'one that was not', () => reason)
  );
}

function misremembered(timeline: Timeline, item: string, sent: Sent): Reason | undefined {
  // What the line loses is not the agent's doing, so its words count as they left.
  const played = [...timeline.notes('word_played'), ...timeline.notes('word_sent')];
  const words = sent.flatMap(({ speech, from, words: chunk }) =>
    chunk.map((word, index) => ({
      ...word,
      playedAt: played.find((each) => each.speech === speech && each.word === from + index)?.end,
    })),
  );
  const count = words.findLastIndex(({ playedAt }) => playedAt !== undefined) + 1;
  const lastHeard = words[count - 1];
  const cut = timeline.notes('realtime_truncated').findLast((note) => note.item === item);
  // An agent that deletes a reply manages the context in its own way.
  if (cut?.length === null) return undefined;
  const textOf = (chosen: typeof words) => quoted(joinWords(chosen.map(({ text }) => text)));
  const heardTo = lastHeard?.end ?? 0;
  const truncated =
    cut && `the agent truncated its reply at ${ms(cut.length)}, but the caller heard ${ms(heardTo)}`;

  if (cut && cut.length < heardTo - TOLERANCE - timeline.delay('inbound') - timeline.delay('outbound')) {
    const forgotten = words.slice(0, count).filter(({ end }) => end > cut.length!);
    return because('truncation', `${truncated}, so the model forgets that it said ${textOf(forgotten)}`);
  }
  const unheard = words.slice(count).filter(({ end }) => end <= (cut?.length ?? Infinity));
  if (cut ? cut.length <= (words[count]?.end ?? Infinity) + TOLERANCE : unheard.length < LEAST_UNHEARD_WORDS)
    return undefined;
  const { at: sentAt, speech } = sent[0]!;
  // A reply of which nothing was played may have been waiting behind another.
  const ahead = played.flatMap((word) => (word.speech < speech ? word.end : []));
  const stoppedAt = lastHeard?.playedAt ?? Math.max(sentAt, ...ahead);
  const isCutInto = timeline.lines.some(
    (line) => isStimulus(line) && line.end >= sentAt && line.start <= stoppedAt + fromMs(1000),
  );
  // Audio that nobody could make out is another check's business, and a reply at the end of the call misleads no one.
  const isGarbled = !lastHeard && timeline.notes('audio_unmatched').some(({ end }) => end > sentAt);
  const goesOn = timeline.notes('llm_started').some(({ at }) => at > stoppedAt);
  if (!isCutInto || isGarbled || !goesOn) return undefined;
  const lead =
    truncated ?? `the caller cut in ${ms(heardTo)} into the reply, and the agent did not truncate it`;
  return because('truncation', `${lead}, so the model believes that the caller heard ${textOf(unheard)}`);
}
