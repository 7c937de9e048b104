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
const NEEDED_IN_SEQUENCE = 6;
const NEEDED_ANYWHERE = 10;
const NEEDED_AMID_SPEECH = 14;
/** Where little of the utterance is left, this share of its weight will do. */
const NEEDED_SHARE = 0.25;
const NEEDED_AT_LEAST = 2;
/** Jitter and lost packets move the delay by up to this. */
const SLIP_FRAMES = 6;
/** How far before a stretch other speech is looked for, and how much of it is too much. */
const LEAD_IN_FRAMES = 40;
const FOREIGN_FRAMES = 8;

/** The score at which a stretch is believed: the more surprising its place, the higher. */
export function scoreNeeded(stream: Stream, since: number, stretch: Stretch): number {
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
  const whole = NEEDED_SHARE * (skipped + rest);
  const needed = Math.min(
    usual,
    whole,
    track.located ? Math.max(NEEDED_AT_LEAST, NEEDED_SHARE * rest) : whole,
  );
  // A syllable of some other sentence can be much like one of ours; what comes before it is not.
  if (stretch.score < needed || !followsForeignSpeech(stream, since, stretch)) return needed;
  return track.located && slip <= 1 ? Math.min(NEEDED_IN_SEQUENCE, needed * 3) : NEEDED_AMID_SPEECH;
}

function followsForeignSpeech(stream: Stream, since: number, { track, lag, first, gain }: Stretch): boolean {
  const { template } = track;
  const speaking = SPEAKING_LEVEL * template.vowelLevel * gain;
  let foreign = 0;
  for (let sent = Math.max(first - LEAD_IN_FRAMES, since - lag); sent < first; sent++) {
    if (stream.level(sent + lag) > speaking && stream.likeness(sent + lag, template, sent) < CHANCE_LIKENESS)
      foreign++;
  }
  return foreign >= FOREIGN_FRAMES;
}
