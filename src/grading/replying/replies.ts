import { fromMs, type Samples } from '../../clock/samples.ts';
import { joinWords, splitWords, wordKey } from '../../text/words.ts';
import type { Span } from '../../trace/notes.ts';
import { firstIndex, length, touching } from '../spans.ts';
import { append, groupBy, type Moment, type Timeline } from '../timeline.ts';
import type { Owners } from './owners.ts';

/** A text that the agent gave to our voice, and what the caller heard of it. */
export interface Speech extends Moment {
  readonly turn: number;
  readonly text: string;
  /** Before any retries. */
  readonly firstAskedAt: Samples;
  readonly fault: 'silent' | 'fails' | undefined;
  readonly played: readonly (Span & { word: number; text: string })[];
  /** Whether its last word was played. */
  readonly whole: boolean;
}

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
  /** Less the attempts that were retried. */
  readonly speeches: readonly Speech[];
  readonly audio: readonly Stretch[];
}

export interface Replies {
  of(turn: number): Reply;
  readonly stretches: readonly Stretch[];
}

/** Unmatched audio shorter than this is a first word cut short, not a voice that the ear does not know. */
const MIN_FOREIGN_AUDIO = fromMs(700);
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
  const replies = new Map<number, Reply>();

  const read = (turn: number): Reply => {
    const own = withoutRetries(speechesOf.get(turn) ?? []);
    const audio = audioOf.get(turn) ?? [];
    const transcripts = transcriptsOf.get(turn) ?? [];
    const written = own.length > 0 ? own : transcripts;
    // An LLM's text alone is no reply: it may be a guess made before the commit, and thrown away.
    const writtenAt = (written[0] ?? writtenOf.get(turn)?.[0])?.at;
    const text = written.length > 0 ? joinTexts(written) : null;
    const heardFor = audio.reduce((sum, stretch) => sum + length(stretch), 0);
    const stopped = audio.length > 0 && wasStopped(timeline, audio.at(-1)!);
    const foreign = audio.length > 0 && (heardFor >= MIN_FOREIGN_AUDIO || !stopped);
    const wordByWord = own.some((speech) => speech.played.length > 0) || (own.length > 0 && !foreign);
    const shared = { text, writtenAt, wordByWord, speeches: own, audio };
    if (wordByWord) {
      const played = joinWords(own.flatMap((speech) => speech.played.map((word) => word.text)));
      const cutOff = own.some((speech) => !speech.whole);
      return {
        ...shared,
        played: splitWords(played).length === splitWords(text!).length ? text : played,
        cutOff,
      };
    }
    if (audio.length === 0) return { ...shared, played: text === null ? null : '', cutOff: text !== null };
    return { ...shared, played: transcripts.length > 0 ? joinTexts(transcripts) : text, cutOff: stopped };
  };

  return {
    stretches,
    of(turn) {
      if (!replies.has(turn)) replies.set(turn, read(turn));
      return replies.get(turn)!;
    },
  };
}

function joinTexts(texts: readonly { text: string }[]): string {
  return texts.map(({ text }) => text.trim()).join(' ');
}

function readSpeeches(timeline: Timeline, owners: Owners): Speech[] {
  const played = wordsPlayed(timeline);
  const faults = new Map(timeline.notes('speech_ready').map((note) => [note.speech, note.fault]));
  return timeline.notes('speech_requested').flatMap(({ speech, text, at, index }) => {
    const count = splitWords(text).length;
    if (count === 0) return [];
    const once = new Map((played.get(speech) ?? []).toReversed().map((note) => [note.word, note]));
    const words = [...once.values()].sort((a, b) => a.word - b.word);
    const whole = once.has(count - 1);
    return [
      {
        turn: owners.ofEntry[index]!,
        text,
        at,
        index,
        firstAskedAt: at,
        fault: faults.get(speech),
        played: words,
        whole,
      },
    ];
  });
}

/** The ear cannot tell two requests for the same text apart: one playing of it goes to the later. */
function wordsPlayed(timeline: Timeline) {
  const played = groupBy(timeline.notes('word_played'), (note) => note.speech);
  for (const requests of groupBy(timeline.notes('speech_requested'), ({ text }) => text).values()) {
    requests.slice(1).forEach((later, before) => {
      const earlier = requests[before]!.speech;
      const [words, own] = [played.get(earlier) ?? [], played.get(later.speech)];
      const from = words.findLastIndex((word, place) => word.word <= (words[place - 1]?.word ?? Infinity));
      const start = words[from]?.start ?? -1;
      if (start < later.at || (own && Math.abs(own[0]!.start - start) > BREATH)) return;
      played.set(earlier, words.slice(0, from));
      played.set(later.speech, own ?? words.slice(from));
    });
  }
  return played;
}

function textKey(text: string): string {
  return splitWords(text).map(wordKey).join(' ');
}

/** A text that is asked for again before it was played to its end counts once, as its best attempt. */
function withoutRetries(speeches: readonly Speech[]): Speech[] {
  const kept: Speech[] = [];
  const unfinished = new Map<string, number>();
  for (const speech of speeches) {
    const key = speeches.length > 1 ? textKey(speech.text) : '';
    const place = unfinished.get(key) ?? kept.length;
    const { played, firstAskedAt } = kept[place] ?? speech;
    if (speech.played.length >= played.length) kept[place] = { ...speech, firstAskedAt };
    if (kept[place]!.whole) unfinished.delete(key);
    else unfinished.set(key, place);
  }
  return kept;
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

/** The longest breath between two sentences of one reply. */
export const BREATH = fromMs(600);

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
    (stop !== undefined && stop.at <= stretch.end + BREATH / 4) || stretch.end >= timeline.end - CUT_BY_END
  );
}
