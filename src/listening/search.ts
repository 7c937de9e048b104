import { CHANCE_LIKENESS, NEEDED_ANYWHERE, type Scope, scoreNeeded, type Stretch } from './belief.ts';
import { HOP_SAMPLES } from './features.ts';
import { HISTORY_FRAMES, type Stream } from './stream.ts';
import { areTwins, byPriority, type Track } from './track.ts';

type Match = Stretch & { readonly needed: number };

/** Sentences that open alike score alike, but not equally: a rival with this share of the best score is awaited. */
const RIVAL_SHARE = 0.75;
/** From this score, or when the sound stops, the best wins, and scores this close go by priority. */
const PATIENCE_SCORE = 60;
const TIE_SHARE = 0.97;
/** Tracing back stops once the score is this far under its best. */
const GIVE_UP = 3;
/** How far past the last known place audio is looked for: 30 s. */
const AHEAD_FRAMES = 3000;
const NEAR_FRAMES = 100;
const SEEDS = 4;
/** The last frame of a sound is faint, so a final search also takes seeds from this many frames earlier. */
const FINAL_SEED_FRAMES = [0, 6, 12, 20, 30];
/** How much sound before a match is searched for other pieces of its track. */
const GAP_FRAMES = 40;
const NEEDED_IN_GAP = 1.2;
/** What a change of delay takes off the joint score of two pieces. */
const JUMP_COST = 3;

const seedFrames = new Int32Array(SEEDS);
const seedLikeness = new Float64Array(SEEDS);

/** Finds where the audio up to `frame` belongs. Returns nothing while that is in doubt; a final search breaks ties. */
export function search(scope: Scope, frame: number, tracks: readonly Track[]): Stretch | undefined {
  const matches: Match[] = [];
  let top = 0;
  for (const track of byPriority(tracks)) {
    if (track.done) continue;
    const due = track.located ? frame - Math.round(track.delay / HOP_SAMPLES) : 0;
    const match = searchTrack(scope, frame, track, Math.min(due + AHEAD_FRAMES, track.template.frames));
    if (match) track.likelyLag = match.lag;
    if (!match || matches.some((other) => other.lag === match.lag && areTwins(other.track, track))) continue;
    matches.push(match);
    top = Math.max(top, match.score);
  }
  const patient = !scope.final && top < PATIENCE_SCORE;
  const close = matches.filter((match) => match.score >= top * (patient ? RIVAL_SHARE : TIE_SHARE));
  if (patient && close.length > 1) return undefined;
  return close.find((match) => match.score >= match.needed || isBelievedWithPieces(scope, match));
}

/** Stretches of the track before `match` that arrived at other delays, each too short to be believed alone. */
export function piecesBefore({ stream, since }: Scope, match: Stretch): Stretch[] {
  const { track, first, lag } = match;
  const { weightBefore } = track.template;
  if (weightBefore[first]! - weightBefore[track.frontier]! < 2) return [];
  const scope = { stream, since, final: false };
  const oldest = Math.max(since, stream.frame - HISTORY_FRAMES);
  let best: Match | undefined;
  for (let frame = first + lag, searched = 0; frame > oldest && searched < GAP_FRAMES; frame -= 3) {
    if (!stream.isActive(frame)) continue;
    searched += 3;
    const piece = searchTrack(scope, frame, track, first);
    if (!piece || piece.end > first + 2 || piece.first >= first || piece.score < NEEDED_IN_GAP) continue;
    if (best && piece.end <= best.first) break;
    if (!best || piece.score > best.score) best = piece;
  }
  return best ? [...piecesBefore(scope, best), best] : [];
}

/** Under heavy jitter no one piece is long enough, but several that follow on from each other are. */
function isBelievedWithPieces(scope: Scope, match: Stretch): boolean {
  if (match.score < JUMP_COST + 1) return false;
  const { weightBefore } = match.track.template;
  let { score, first } = match;
  for (const piece of piecesBefore(scope, match).reverse()) {
    if (weightBefore[first]! - weightBefore[piece.end]! > 2 * JUMP_COST) return false;
    score += piece.score - JUMP_COST;
    first = piece.first;
    if (score >= Math.max(NEEDED_ANYWHERE, scoreNeeded(scope, { ...piece, score }))) return true;
  }
  return false;
}

/** The most believable match that ends at stream frame `frame` and at about the track's frame `end` at the latest. */
function searchTrack(scope: Scope, frame: number, track: Track, end: number): Match | undefined {
  let best: Match | undefined;
  const consider = (lag: number): number => {
    const match = traceBack(scope, frame, track, lag);
    if (match && (!best || match.score - match.needed > best.score - best.needed)) best = match;
    return match?.score ?? 0;
  };
  if (track.located) consider(Math.round(track.delay / HOP_SAMPLES));
  if (track.likelyLag !== undefined) consider(track.likelyLag);
  const trySeeds = (back: number, until: number): void => {
    if (scope.stream.level(frame - back) === 0) return;
    pickSeeds(scope.stream, frame - back, track, until);
    for (let seed = 0; seed < SEEDS && seedLikeness[seed]! > 0; seed++) {
      const lag = frame - back - seedFrames[seed]!;
      const middle = consider(lag);
      if (middle === 0) continue;
      // Inside a steady vowel one frame says little about the lag, so climb to the best one nearby.
      for (let step = -1; step <= 1; step += 2) {
        for (let near = lag + step, last = middle, score; (score = consider(near)) > last; near += step)
          last = score;
      }
    }
  };
  for (const back of scope.final ? FINAL_SEED_FRAMES : [0]) trySeeds(back, end);
  // In a long track that repeats itself, later copies could crowd out the seeds of the one that is due.
  if (end > track.frontier + 5 * NEAR_FRAMES) trySeeds(0, track.frontier + NEAR_FRAMES);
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
      sent < end && template.weights[sent]! > 0.05 ? stream.roughLikeness(frame, template, sent) : 0;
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
function traceBack(scope: Scope, frame: number, track: Track, lag: number): Match | undefined {
  const { stream, since } = scope;
  const { template, frontier } = track;
  const { weights, levels, frames } = template;
  const stop = Math.max(frontier, since - lag, stream.frame - HISTORY_FRAMES + 1 - lag);
  const end = Math.min(frame - lag + 1, frames);
  let sum = 0;
  let score = 0;
  let first = 0;
  let heardLevel = 0;
  let sentLevel = 0;
  for (let sent = end - 1; sent >= stop && sum > score - GIVE_UP; sent--) {
    if (weights[sent]! < 0.02) continue;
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
  const match = { track, lag, first, end, score, gain: heardLevel / sentLevel, needed: 0 };
  match.needed = scoreNeeded(scope, match);
  return match;
}
