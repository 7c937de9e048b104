import { fromMs, type Samples } from '../../clock/samples.ts';
import { joinWords, splitWords } from '../../text/words.ts';
import type { Span, UnmatchedSound } from '../../trace/notes.ts';
import { firstIndex, length, touching } from '../spans.ts';
import { append, groupBy, type Timeline } from '../timeline.ts';
import type { Owners } from './owners.ts';
import { BREATH, readSpeeches, type Speech, withoutRetries } from './speeches.ts';

/** A stretch of the agent's audio at the caller's ear. */
export interface Stretch extends Span {
  readonly turn: number;
}

export interface Reply {
  readonly text: string | null;
  readonly played: string | null;
  /** When the first of its text was written, if only by the LLM. */
  readonly writtenAt: Samples | undefined;
  readonly cutOff: boolean;
  /** Whether the ear matched the audio to the words, so that `played` is exact. */
  readonly wordByWord: boolean;
  /** With `tts: own`: `played` is what the agent says that it said. */
  readonly fromText: boolean;
  /** The words of `text` that the caller did not hear, where they can be followed. */
  readonly unheard: readonly number[];
  /** What its audio was, where that held none of its words. */
  readonly unmatched: readonly (UnmatchedSound & Span)[];
  /** What the agent reported having said. */
  readonly transcript: string | null;
  /** Less the attempts that were retried. */
  readonly speeches: readonly Speech[];
  readonly audio: readonly Stretch[];
}

export interface Replies {
  of(turn: number): Reply;
  readonly stretches: readonly Stretch[];
}

/** How long after its audio an agent may report what it said. */
const TRANSCRIPT_LAG = fromMs(2000);
/** Audio that ends this near the end of the call was still playing. */
const CUT_BY_END = fromMs(20);

export function readReplies(timeline: Timeline, owners: Owners): Replies {
  const speeches = readSpeeches(timeline, owners);
  const stretches = shareOut(timeline, speeches, owners);
  const speechesOf = groupBy(speeches, (speech) => speech.turn);
  const audioOf = groupBy(stretches, (stretch) => stretch.turn);
  const transcriptsOf = agentTranscripts(timeline, speeches, stretches, owners);
  const writtenOf = groupBy(timeline.events('llm_text'), (event) => owners.ofEntry[event.index]);
  const delay = timeline.delay('outbound');
  // The ear takes a steady sound for the line's own, and may keep nothing of it but its onset.
  const unmatchedOf = groupBy(
    timeline.notes('audio_unmatched'),
    ({ start, end }) =>
      touching(stretches, { start: start + delay - 1, end: end + delay })[0]?.turn ??
      owners.answeringAt(start),
  );
  const isNoisy = timeline.faults('outbound', 'noise').length > 0;
  const replies = new Map<number, Reply>();

  const read = (turn: number): Reply => {
    const own = withoutRetries(speechesOf.get(turn) ?? []);
    const audio = audioOf.get(turn) ?? [];
    const transcripts = transcriptsOf.get(turn) ?? [];
    const written = own.length > 0 ? own : transcripts;
    // An LLM's text alone is no reply: it may be a guess made before the commit, and thrown away.
    const writtenAt = (written[0] ?? writtenOf.get(turn)?.[0])?.at;
    const text = written.length > 0 ? joinTexts(written) : null;
    const transcript = transcripts.length > 0 ? joinTexts(transcripts) : null;
    const unmatched = unmatchedOf.get(turn) ?? [];
    const shared = { text, writtenAt, speeches: own, audio, transcript, unmatched, fromText: false };
    if (own.length > 0) return { ...shared, ...byEar(own, audio.length > 0 || isNoisy), wordByWord: true };
    const unfollowed = { ...shared, wordByWord: false, unheard: [] };
    if (audio.length === 0 || isAllStatic(audio, unmatched))
      return {
        ...unfollowed,
        played: text === null && audio.length === 0 ? null : '',
        cutOff: text !== null,
      };
    const cutOff = wasStopped(timeline, audio.at(-1)!);
    if (timeline.parts.tts === 'kept')
      return { ...unfollowed, played: text, fromText: text !== null, cutOff };
    const repeats = unmatched.flatMap((each) => (each.sound === 'repeat' ? [each] : []));
    const played = repeats.length > 0 ? joinTexts(repeats) : null;
    return { ...unfollowed, text: text ?? played, played, cutOff };
  };

  return {
    stretches,
    of(turn) {
      if (!replies.has(turn)) replies.set(turn, read(turn));
      return replies.get(turn)!;
    },
  };
}

/** The listener ignores level, so words count only where there was something to hear. */
function byEar(
  speeches: readonly Speech[],
  isAudible: boolean,
): Pick<Reply, 'played' | 'cutOff' | 'unheard'> {
  const words = speeches.flatMap(({ text, played }) => {
    const heard = new Set(isAudible ? played.map(({ word }) => word) : []);
    return splitWords(text).map((word, index) => (heard.has(index) ? word : undefined));
  });
  const unheard = words.flatMap((word, index) => (word === undefined ? [index] : []));
  return {
    played:
      unheard.length === 0 ? joinTexts(speeches) : joinWords(words.filter((word) => word !== undefined)),
    cutOff: !isAudible || speeches.some(({ whole }) => !whole),
    unheard,
  };
}

function isAllStatic(audio: readonly Span[], unmatched: Reply['unmatched']): boolean {
  const total = (spans: readonly Span[]) => spans.reduce((sum, span) => sum + length(span), 0);
  return total(unmatched.filter(({ sound }) => sound === 'static')) > 0.9 * total(audio);
}

function joinTexts(texts: readonly { text: string }[]): string {
  return texts.map(({ text }) => text.trim()).join(' ');
}

/** Gives each stretch of audio to the line whose words it holds, or else to the line being answered. */
function shareOut(timeline: Timeline, speeches: readonly Speech[], owners: Owners): Stretch[] {
  const words = speeches
    .flatMap(({ played, turn }) => played.map(({ start, end }) => ({ start, end, turn })))
    .sort((a, b) => a.start - b.start);
  const resumptions = timeline.events('agent_resumed');
  const stretches: Stretch[] = [];
  for (const span of timeline.audible) {
    const inside = touching(words, span);
    const previous = stretches.at(-1);
    const resumed = resumptions[firstIndex(resumptions, ({ at }) => at > span.start) - 1];
    const goesOn = previous && resumed && resumed.at >= previous.end;
    let turn = inside[0]?.turn ?? (goesOn ? previous.turn : unmatchedOwner(timeline, span, previous, owners));
    let start = span.start;
    for (const word of inside) {
      if (word.turn === turn || word.start <= start) continue;
      stretches.push({ start, end: word.start, turn });
      ({ start, turn } = word);
    }
    stretches.push({ start, end: span.end, turn });
  }
  return stretches;
}

/** An agent that takes a breath while the caller is still speaking has not begun to answer that line. */
function unmatchedOwner(
  timeline: Timeline,
  span: Span,
  previous: Stretch | undefined,
  owners: Owners,
): number {
  const { lines } = timeline;
  const line = lines[firstIndex(lines, ({ start }) => start > span.start) - 1];
  const breath = previous && span.start - previous.end < BREATH;
  if (breath && (!timeline.shows('commits') || (line && span.start < line.end))) return previous.turn;
  return owners.answeringAt(span.start - timeline.delay('outbound'));
}

/** Some agents report their words before speaking them, others after, when the next line may have begun. */
function agentTranscripts(
  timeline: Timeline,
  speeches: readonly Speech[],
  stretches: readonly Stretch[],
  owners: Owners,
): Map<number, { text: string; at: Samples }[]> {
  const texts = new Map<number, { text: string; at: Samples }[]>();
  for (const { role, transcript: text, at, index } of timeline.events('transcript_final')) {
    if (role !== 'agent' || text.trim() === '') continue;
    const last = stretches[firstIndex(stretches, ({ start }) => start >= at) - 1];
    const spoken = speeches[firstIndex(speeches, (speech) => speech.index > index) - 1];
    const owed = last && at - last.end < TRANSCRIPT_LAG && (!texts.has(last.turn) || at <= last.end);
    const turn = owed
      ? last.turn
      : spoken?.text.trim() === text.trim()
        ? spoken.turn
        : owners.ofEntry[index]!;
    owners.ofEntry[index] = turn;
    append(texts, turn, { text, at });
  }
  return texts;
}

/** Whether the agent said that it stopped during this stretch, or the call ended inside it. */
function wasStopped(timeline: Timeline, stretch: Span): boolean {
  const stops = timeline.events('agent_interrupted');
  const stop = stops[firstIndex(stops, ({ at }) => at >= stretch.start)];
  return (
    (stop !== undefined && stop.at <= stretch.end + BREATH / 4) ||
    stretch.end >= timeline.hungUpAt - CUT_BY_END
  );
}
