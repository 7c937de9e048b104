import { CHANCE_LIKENESS, scoreNeeded, type Stretch } from './belief.ts';
import { HOP_SAMPLES } from './features.ts';
import { HISTORY_FRAMES, type Stream } from './stream.ts';
import { areTwins, byPriority, type Track } from './track.ts';

type Match = Stretch & { readonly needed: number };

/** How far ahead a match has to be of the best in another utterance. */
const MARGIN = 1;
/** A tie that lasts up to this score goes by priority. */
const TIE_LIMIT = 60;
/** Tracing back stops once the score is this far under its best. */
const GIVE_UP = 3;
/** How far past the last known place audio is looked for: 30 s. */
const AHEAD_FRAMES = 3000;
/** Candidates are picked on the bins under 1.3 kHz, which hold most of a shape. */
const SEED_BINS = 32;
const SEEDS = 4;
/** How far before a match other pieces of its track are looked for. */
const GAP_FRAMES = 60;
const NEEDED_IN_GAP = 2;

const seedFrames = new Int32Array(SEEDS);
const seedLikeness = new Float64Array(SEEDS);

/**
 * Finds which track the audio up to `frame` belongs to, using no frame before `since`.
 * Returns nothing while that is in doubt; when `final`, a tie is broken instead.
 */
export function search(
  stream: Stream,
  frame: number,
  since: number,
  tracks: readonly Track[],
  final: boolean,
): Match | undefined {
  const matches: Match[] = [];
  let best: Match | undefined;
  for (const track of byPriority(tracks)) {
    const match = track.done
      ? undefined
      : searchTrack(stream, frame, since, track, lastPlausible(track, frame));
    if (!match) continue;
    if (matches.some((other) => other.lag === match.lag && areTwins(other.track, track))) continue;
    matches.push(match);
    if (!best || match.score > best.score) best = match;
  }
  if (!best) return undefined;
  const { score } = best;
  const close = matches.filter((match) => match.score > score - Math.min(MARGIN, score / 5));
  if (close.length > 1 && !final && score < TIE_LIMIT) return undefined;
  return close.find((match) => match.score >= match.needed);
}

/** Stretches of the track before `match` that arrived at other delays, each too short to be believed alone. */
export function piecesBefore(stream: Stream, match: Match, since: number): Match[] {
  const { track, first, lag } = match;
  const { weightBefore } = track.template;
  if (weightBefore[first]! - weightBefore[track.frontier]! < 2 * NEEDED_IN_GAP) return [];
  let best: Match | undefined;
  for (let frame = first + lag; frame > Math.max(since, first + lag - GAP_FRAMES); frame -= 3) {
    const piece = stream.isActive(frame) ? searchTrack(stream, frame, since, track, first) : undefined;
    if (!piece || piece.end > first + 2 || piece.first >= first || piece.score < NEEDED_IN_GAP) continue;
    if (best && piece.end <= best.first) break;
    if (!best || piece.score > best.score) best = piece;
  }
  return best ? [...piecesBefore(stream, best, since), best] : [];
}

function lastPlausible(track: Track, frame: number): number {
  const due = track.located ? frame - Math.round(track.delay / HOP_SAMPLES) : 0;
  return Math.min(due + AHEAD_FRAMES, track.template.frames);
}

function searchTrack(
  stream: Stream,
  frame: number,
  since: number,
  track: Track,
  end: number,
): Match | undefined {
  const dueLag = Math.round(track.delay / HOP_SAMPLES);
  let best: Match | undefined;
  const consider = (lag: number): void => {
    const match = traceBack(stream, frame, since, track, lag);
    if (match && (!best || match.score - match.needed > best.score - best.needed)) best = match;
  };
  if (track.located) consider(dueLag);
  pickSeeds(stream, frame, track, end);
  for (let seed = 0; seed < SEEDS && seedLikeness[seed]! > 0; seed++) {
    for (let near = -1; near <= 1; near++) consider(frame - seedFrames[seed]! + near);
  }
  return best;
}

/** Leaves in `seedFrames` the track's frames that are most like this one, each the peak of its neighbourhood. */
function pickSeeds(stream: Stream, frame: number, track: Track, end: number): void {
  const { template } = track;
  seedLikeness.fill(0);
  let previous = 0;
  let rising = true;
  for (let sent = track.frontier; sent <= end; sent++) {
    const value =
      sent < end && template.weights[sent]! > 0.05 ? stream.likeness(frame, template, sent, SEED_BINS) : 0;
    if (rising && value < previous && previous > seedLikeness[SEEDS - 1]!) {
      let rank = SEEDS - 1;
      for (; rank > 0 && previous > seedLikeness[rank - 1]!; rank--) {
        seedLikeness[rank] = seedLikeness[rank - 1]!;
        seedFrames[rank] = seedFrames[rank - 1]!;
      }
      seedLikeness[rank] = previous;
      seedFrames[rank] = sent - 1;
    }
    rising = value >= previous;
    previous = value;
  }
}

/** Scores the best stretch that ends at `frame` with this lag. */
function traceBack(
  stream: Stream,
  frame: number,
  since: number,
  track: Track,
  lag: number,
): Match | undefined {
  const { template, frontier } = track;
  const { weights, levels, frames } = template;
  const stop = Math.max(frontier, since - lag, stream.frame - HISTORY_FRAMES + 1 - lag);
  let sum = 0;
  let score = 0;
  let first = 0;
  let heardLevel = 0;
  let sentLevel = 0;
  for (let sent = Math.min(frame - lag, frames - 1); sent >= stop && sum > score - GIVE_UP; sent--) {
    const gained = weights[sent]! * (stream.likeness(sent + lag, template, sent) - CHANCE_LIKENESS);
    sum += gained;
    if (gained > 0) {
      heardLevel += gained * stream.level(sent + lag);
      sentLevel += gained * levels[sent]!;
    }
    if (sum > score) {
      score = sum;
      first = sent;
    }
  }
  if (score === 0) return undefined;
  const stretch = {
    track,
    lag,
    first,
    end: Math.min(frame - lag + 1, frames),
    score,
    gain: heardLevel / sentLevel,
  };
  return { ...stretch, needed: scoreNeeded(stream, since, stretch) };
}
