import { HOP_SAMPLES } from './features.ts';
import type { Stream } from './stream.ts';
import type { Track } from './track.ts';

/** A stretch of a track that some audio resembles. Stream frame minus `lag` is the track's frame. */
export type Stretch = {
  readonly track: Track;
  readonly lag: number;
  /** The track's frames, from `first` to before `end`. */
  readonly first: number;
  readonly end: number;
  /** The sum over them of weight × (likeness − CHANCE_LIKENESS). A clean vowel scores 4 in 100 ms. */
  readonly score: number;
  /** The stream's level over the template's. */
  readonly gain: number;
};

/** A frame that is less alike than this speaks against a match. */
export const CHANCE_LIKENESS = 0.5;
/** A frame above this share of a vowel's level (6 dB under it) is somebody speaking. */
export const SPEAKING_LEVEL = 0.7;

const NEEDED_ON_TIME = 1.5;
const NEEDED_IN_SEQUENCE = 7;
export const NEEDED_ANYWHERE = 10;
const NEEDED_AMID_SPEECH = 14;
/** Where little of the utterance is left, this share of its weight will do. */
const NEEDED_SHARE = 0.27;
const NEEDED_FOR_LAST = 2;
const NEEDED_FOR_LAST_ALONE = 5.5;
/** Noise within 28 dB of a vowel lowers every score, true or false, and so what is needed. */
const NOISY_LEVEL = 0.2;
const NOISY_DISCOUNT = 0.8;
/** Jitter and lost packets move the delay by up to this. */
const SLIP_FRAMES = 6;
/** How far before a stretch other speech is looked for, and how much of it is too much. */
const LEAD_IN_FRAMES = 40;
const FOREIGN_FRAMES = 8;
const PAUSE_FRAMES = 25;

/** Where a search looks: at the stream's frames from `since` on. It is `final` when the sound has stopped. */
export type Scope = { readonly stream: Stream; readonly since: number; readonly final: boolean };

/** The score at which a stretch is believed: the more surprising its place, the higher. */
export function scoreNeeded(scope: Scope, stretch: Stretch): number {
  const { track, lag, first } = stretch;
  const { weightBefore, frames } = track.template;
  const skipped = weightBefore[first]! - weightBefore[track.frontier]!;
  const rest = weightBefore[frames]! - weightBefore[first]!;
  const inSequence = skipped < 3;
  const slip = Math.abs(lag - track.delay / HOP_SAMPLES);
  const onTime = track.located && slip <= (inSequence ? SLIP_FRAMES : 1);
  const usual = onTime
    ? NEEDED_ON_TIME
    : inSequence && !track.passedOver
      ? NEEDED_IN_SEQUENCE
      : NEEDED_ANYWHERE;
  let needed = Math.min(usual, NEEDED_SHARE * (skipped + rest));
  // The last words alone can be short, but then the sound must have stopped where they do.
  if (scope.final && weightBefore[frames]! - weightBefore[stretch.end]! < 2) {
    needed = Math.min(
      needed,
      Math.max(track.located ? NEEDED_FOR_LAST : NEEDED_FOR_LAST_ALONE, NEEDED_SHARE * rest),
    );
  }
  // So can a phrase before a pause.
  const pauseEnd = Math.min(frames, stretch.end + PAUSE_FRAMES);
  if (
    scope.final &&
    inSequence &&
    !track.passedOver &&
    weightBefore[pauseEnd]! - weightBefore[stretch.end]! < 1.5
  ) {
    const phrase = weightBefore[pauseEnd]! - weightBefore[track.frontier]!;
    needed = Math.min(needed, Math.max(NEEDED_FOR_LAST, NEEDED_SHARE * phrase));
  }
  if (stretch.score < NOISY_DISCOUNT * needed) return needed;
  const noisy =
    scope.stream.floor(stretch.end + lag - 1) > NOISY_LEVEL * track.template.vowelLevel * stretch.gain;
  const discount = noisy ? NOISY_DISCOUNT : 1;
  // A syllable of some other sentence can be much like one of ours; what comes before it is not.
  if (followsForeignSpeech(scope, stretch)) {
    needed = track.located && slip <= 1 ? Math.min(NEEDED_IN_SEQUENCE, needed * 3) : NEEDED_AMID_SPEECH;
  }
  return needed * discount;
}

function followsForeignSpeech({ stream, since }: Scope, { track, lag, first, gain }: Stretch): boolean {
  const { template } = track;
  const speaking = SPEAKING_LEVEL * template.vowelLevel * gain;
  let foreign = 0;
  for (let sent = Math.max(first - LEAD_IN_FRAMES, since - lag); sent < first; sent++) {
    if (stream.level(sent + lag) > speaking && stream.likeness(sent + lag, template, sent) < CHANCE_LIKENESS)
      foreign++;
  }
  return foreign >= FOREIGN_FRAMES;
}
