import { splitWords, wordKey } from '../../text/words.ts';
import type { CommitReason } from '../../trace/events.ts';
import type { WordRange } from '../../trace/notes.ts';
import { firstIndex } from '../spans.ts';
import type { PlayedTurn, Moment, Timeline } from '../timeline.ts';

export interface Final extends Moment {
  readonly text: string;
  readonly keys: readonly string[];
  /** The words that it stands for. None for a phantom, or the agent's own echo. */
  readonly holds: readonly WordRange[];
  /** The line that it is listed under; 0 before the first. */
  readonly turn: number;
}

export interface Commit extends Moment {
  readonly text: string;
  readonly reason: CommitReason;
  readonly finals: readonly Final[];
  /** The final that each of its words came from, where the text shows it. */
  readonly origins: readonly (Final | undefined)[];
  readonly turn: number;
}

/** Looking no further back than this keeps grading linear when an agent drops final after final. */
const MAX_PENDING_FINALS = 64;
/** How many lines back a real recogniser's final is looked for. */
const RECENT_LINES = 3;

function keysOf(text: string): string[] {
  return splitWords(text).map(wordKey);
}

export function readFinals(timeline: Timeline): Final[] {
  const notes = timeline.notes('final_holds');
  const worded = timeline.lines.filter((line) => line.spoken);
  const covered = new Set<number>();
  let nextNote = 0;
  let holdsByText = new Map<string, readonly WordRange[]>();
  return timeline
    .events('transcript_final')
    .filter((event) => event.role === 'user')
    .map(({ transcript: text, at, index }) => {
      const keys = keysOf(text);
      let noted: readonly WordRange[] | undefined;
      while ((notes[nextNote]?.index ?? Infinity) < index) noted = notes[nextNote++]!.words;
      // An agent may report a final that the recogniser has already recorded for it.
      const holds = noted ?? holdsByText.get(text) ?? guessHolds(keys, worded, index, covered);
      holdsByText = new Map(noted ? [[text, noted]] : []);
      for (const range of holds) covered.add(range.turn);
      const turn = holds.length > 0 ? lastTurn(holds) : latestHeardLine(timeline, { index });
      return { text, keys, holds, turn, at, index };
    });
}

function lastTurn(ranges: readonly { turn: number }[]): number {
  return ranges.reduce((last, range) => Math.max(last, range.turn), 0);
}

/** A real recogniser does not say what a final stands for: take the recent lines that share its words. */
function guessHolds(
  keys: readonly string[],
  worded: readonly PlayedTurn[],
  index: number,
  covered: ReadonlySet<number>,
): WordRange[] {
  const count = firstIndex(worded, (line) => line.index > index);
  const holds: WordRange[] = [];
  let left = [...keys];
  for (const line of worded.slice(Math.max(0, count - RECENT_LINES), count).reverse()) {
    const words = keysOf(line.sent);
    const shared = left.filter((key) => words.includes(key));
    const latest = line === worded[count - 1];
    // Words in common prove little once a line has had its final, unless they are all that is left.
    const needed = latest ? 1 : covered.has(line.number) ? Math.max(2, left.length) : words.length / 2;
    if (shared.length === 0 || shared.length < needed) continue;
    const from = words.indexOf(shared[0]!);
    holds.unshift({ turn: line.number, from, to: Math.max(from, words.lastIndexOf(shared.at(-1)!)) + 1 });
    left = left.filter((key) => !words.includes(key));
  }
  const newest = worded[count - 1];
  // One word in common with a line that is otherwise the tail of an older one is chance.
  if (holds.length > 1 && holds.at(-1)!.to - holds.at(-1)!.from < keysOf(newest!.sent).length / 2)
    holds.pop();
  return holds;
}

/** The latest line that could have been heard: waiting and hanging up cannot. */
function latestHeardLine(timeline: Timeline, moment: Pick<Moment, 'index'>): number {
  let line = timeline.lineAt(moment);
  while (line && (line.script.hangup || line.script.mute !== undefined)) {
    line = timeline.lineAt({ index: line.index - 1 });
  }
  return line?.number ?? 0;
}

/** An agent that shows transcripts but no commits is taken to have heard each final. */
export function readCommits(timeline: Timeline, finals: readonly Final[]): Commit[] {
  if (!timeline.shows('commits')) {
    return finals
      .filter((final) => final.keys.length > 0)
      .map((final) => ({
        ...final,
        reason: 'unknown',
        finals: [final],
        origins: final.keys.map(() => final),
      }));
  }
  let pending: Final[] = [];
  let next = 0;
  return timeline.events('turn_committed').map(({ transcript: text, reason, at, index }) => {
    const fresh: Final[] = [];
    while ((finals[next]?.index ?? Infinity) < index) fresh.push(finals[next++]!);
    pending = [...pending.slice(-MAX_PENDING_FINALS), ...fresh];
    const origins = findOrigins(keysOf(text), pending);
    const found = new Set(origins);
    let held = pending.filter((final) => found.has(final));
    // The agent rewrote the text, so only time can tell.
    if (held.length === 0 && reason !== 'dtmf')
      held = fresh.filter((final) => final.turn === fresh.at(-1)!.turn);
    // An empty final says nothing about words that are committed after a later line.
    const latest = timeline.lineAt({ index });
    if (latest?.spoken) held = held.filter((final) => final.keys.length > 0 || final.turn === latest.number);
    pending = pending.filter((final) => !held.includes(final));
    // Words from no final, such as an interim, are the latest line's.
    const loose =
      held.length === 0 || (found.has(undefined) && found.size > 1 && origins.at(-1) === undefined);
    const keyed =
      reason === 'dtmf'
        ? timeline.lines.findLast((line) => line.script.dtmf && line.index < index)
        : undefined;
    const turn = keyed?.number ?? (loose ? latestHeardLine(timeline, { index }) : lastTurn(held));
    return { text, reason, at, index, finals: held, origins, turn };
  });
}

/** Newest first, so that a dropped "yes" is not found inside a later "yes please". */
function findOrigins(keys: readonly string[], pending: readonly Final[]): (Final | undefined)[] {
  const origins: (Final | undefined)[] = keys.map(() => undefined);
  let free = keys.length;
  for (const final of pending.toReversed()) {
    if (final.keys.length === 0 || final.keys.length > free) continue;
    for (let start = keys.length - final.keys.length; start >= 0; start--) {
      if (!final.keys.every((key, offset) => !origins[start + offset] && keys[start + offset] === key))
        continue;
      origins.fill(final, start, start + final.keys.length);
      free -= final.keys.length;
      break;
    }
  }
  return origins;
}
