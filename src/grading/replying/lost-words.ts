import type { Samples } from '../../clock/samples.ts';
import { joinWords, splitWords } from '../../text/words.ts';
import type { CallFacts } from '../facts.ts';
import { because, type Reason } from '../reason.ts';
import { quoted, some } from '../wording.ts';
import type { Reply } from './replies.ts';
import { BREATH, type Speech, textKey } from './speeches.ts';

/** The speeches with words that the agent never sent, and had no reason to hold back. */
export function speechesLost(reply: Reply, call: CallFacts): Speech[] {
  if (reply.speeches.some(({ fault }) => fault)) return [];
  const isRealTime = call.timeline.notes('real_time').length > 0;
  return reply.speeches.filter((speech) => {
    const { unsent, played } = speech;
    const isSlip = isRealTime && played.length > 0 && unsent.every((word) => !unsent.includes(word + 1));
    if (unsent.length === 0 || isSlip) return false;
    return isSpoilt(reply) || !(wasCutShort(speech, reply, call) || wasNotMeant(speech, reply, call));
  });
}

function isSpoilt({ unmatched, played }: Reply): boolean {
  return played === '' && unmatched.some(({ sound }) => sound !== 'repeat');
}

/** Whether the caller, or something that the agent took for the caller, gave it cause to stop. */
function wasCutShort(speech: Speech, reply: Reply, { timeline, hearings, endedBy }: CallFacts): boolean {
  const until = Math.max(speech.at, reply.audio.at(-1)?.end ?? 0) + BREATH;
  const during = ({ at }: { at: Samples }) => at >= speech.firstAskedAt && at <= until;
  if (timeline.notes('ended_by_mock').some(during) || (endedBy === null && until >= timeline.hungUpAt))
    return true;
  // A line that waited for the end of the reply is no cause of that end.
  const overlaps = timeline.lines.some(
    ({ script, start, end, number }) =>
      script.silence === undefined &&
      end > speech.firstAskedAt &&
      start <= until &&
      (number === speech.turn || script.start.after !== 'agent_done' || isOverdue(number)),
  );
  function isOverdue(turn: number): boolean {
    return timeline.notes('anchor_missed').some((missed) => missed.turn === turn);
  }
  const stop = timeline.events('agent_interrupted').find(during);
  if (overlaps || !stop) return overlaps;
  const noticed = timeline.events('user_state_changed').filter(({ to_state: state }) => state === 'speaking');
  const signs = [
    ...noticed,
    ...hearings.finals,
    ...timeline.events('transcript_interim'),
    ...timeline.events('dtmf_received'),
  ];
  return signs.some(during) || reply.speeches.some(({ at, played }) => at >= stop.at && played.length > 0);
}

/** An agent may make speech that it turns out not to need, and play some other. */
function wasNotMeant(speech: Speech, reply: Reply, { hearings }: CallFacts): boolean {
  if (!reply.speeches.some((other) => other !== speech && other.played.length > 0)) return false;
  const isSuperseded = hearings.commits.some(
    ({ turn, index }) => turn === speech.turn && index > speech.index,
  );
  if (isSuperseded)
    return reply.speeches.some(({ index, played }) => index > speech.index && played.length > 0);
  if (speech.played.length > 0) return false;
  return reply.transcript === null
    ? speech.turn === 0
    : !textKey(reply.transcript).includes(textKey(speech.text));
}

/** What the caller got in place of a reply's words, where that was not speech at all. */
export function whySpoilt({ unmatched, speeches }: Reply): Reason | undefined {
  const [first] = unmatched.filter(({ sound }) => sound !== 'repeat' || speeches.length > 0);
  if (first?.sound === 'static')
    return because('static', 'the caller heard static, as from a wrong encoding or byte order');
  if (first?.sound === 'repeat')
    return because('garbled', `the audio was that of an earlier reply, ${quoted(first.text)}`);
  return (
    first &&
    because(
      'rate',
      `the audio played at ${Number(first.speed.toFixed(2))} times its speed, as from a wrong sample rate`,
    )
  );
}

/** The same for words that never left the agent. */
export function whyLost(lost: readonly Speech[], { timeline }: CallFacts): Reason {
  const runs = lost.flatMap(({ text, unsent }) => {
    const words = splitWords(text);
    return unsent.flatMap((word) => {
      if (unsent.includes(word - 1)) return [];
      const end = unsent.find((other) => other >= word && !unsent.includes(other + 1))!;
      return [quoted(joinWords(words.slice(word, end + 1)))];
    });
  });
  const garbled = timeline
    .notes('word_garbled')
    .filter(({ speech, word }) => lost.some(({ id, unsent }) => id === speech && unsent.includes(word)));
  return 2 * garbled.length >= lost.flatMap(({ unsent }) => unsent).length
    ? because('garbled', `${some(runs, ' and ')} could not be made out in the agent's audio`)
    : because('words_missing', `the agent's audio lacks ${some(runs, ' and ')}`);
}
