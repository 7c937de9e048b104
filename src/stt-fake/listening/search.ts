import { HOP_SAMPLES } from './features.ts';
import { HISTORY_FRAMES, type Stream } from './stream.ts';
import { areTwins, byPriority, type Track } from './track.ts';

/** A place in a track that the latest audio resembles. Stream frame minus `lag` is the track's frame. */
export type Match = {
  readonly track: Track;
  readonly lag: number;
  /** The sum over the matching frames of weight × (likeness − CHANCE_LIKENESS). */
  readonly score: number;
  /** The score at which this is believed: less where the track was due anyway. */
  readonly needed: number;
  /** The stream's level over the template's. */
  readonly gain: number;
};

/** A frame that is less alike than this speaks against a match. */
export const CHANCE_LIKENESS = 0.5;

const NEEDED_ANYWHERE = 9;
const NEEDED_IN_SEQUENCE = 5;
const NEEDED_ON_TIME = 1.5;
/** A short utterance, or a short rest of one, needs this share of its weight instead. */
const NEEDED_SHARE = 0.25;
/** How far ahead a match has to be of the best in another utterance. */
const MARGIN = 1;
/** A tie that lasts up to this score goes by priority. */
const TIE_LIMIT = 60;
/** Tracing back stops once the score is this far under its best. */
const GIVE_UP = 3;
/** Jitter and lost packets move the delay by up to this. */
const SLIP_FRAMES = 6;
/** How far past the last known place audio is looked for: 30 s. */
const AHEAD_FRAMES = 3000;
/** Candidates are picked on the bins under 1.3 kHz, which hold most of a shape. */
const SEED_BINS = 32;
const SEEDS = 4;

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
    const match = track.done ? undefined : searchTrack(stream, frame, since, track);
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

function searchTrack(stream: Stream, frame: number, since: number, track: Track): Match | undefined {
  const dueLag = Math.round(track.delay / HOP_SAMPLES);
  let best: Match | undefined;
  const consider = (lag: number): void => {
    const match = traceBack(stream, frame, since, track, lag);
    if (match && (!best || match.score - match.needed > best.score - best.needed)) best = match;
  };
  if (track.located) consider(dueLag);
  const last = track.located ? frame - dueLag + AHEAD_FRAMES : AHEAD_FRAMES;
  pickSeeds(stream, frame, track, Math.min(last, track.template.frames));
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
  const { weights, weightBefore, levels, frames } = template;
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
  const inSequence = weightBefore[first]! - weightBefore[frontier]! < 3;
  const slip = Math.abs(lag - track.delay / HOP_SAMPLES);
  const onTime = track.located && (slip <= 1 || (inSequence && slip <= SLIP_FRAMES));
  const rest = weightBefore[frames]! - weightBefore[frontier]!;
  const usual = onTime
    ? NEEDED_ON_TIME
    : inSequence && !track.passedOver
      ? NEEDED_IN_SEQUENCE
      : NEEDED_ANYWHERE;
  return { track, lag, score, needed: Math.min(usual, NEEDED_SHARE * rest), gain: heardLevel / sentLevel };
}
