import type { Samples } from '../clock/samples.ts';
import { CHANCE_LIKENESS, SPEAKING_LEVEL } from './belief.ts';
import { HOP_SAMPLES } from './features.ts';
import type { Stream } from './stream.ts';
import type { Track } from './track.ts';

/** With this much against it, a lock is only restored by a search. */
const BROKEN_DOUBT = 1.5;
/** 12 dB under the level that was due, in the unit of levels. */
const ABSENT_LEVEL = 0.5;
/** How much better a neighbouring lag has to have fitted of late for the lock to move there. */
const DRIFT_LEAD = 0.3;
const DRIFT_MEMORY = 0.9;
/** On a good line, a frame this far under the usual likeness no longer fits, though it would on a bad one. */
const USUAL_SLACK = 0.28;

/** Follows one track through the stream at a known delay, and records its frames for as long as they fit. */
export class Lock {
  readonly track: Track;
  delay: Samples;
  /** The evidence against the lock since it last fitted. */
  doubt = 0;

  private readonly stream: Stream;
  private gain: number;
  private usualLikeness: number;
  private leadOfEarlier = 0;
  private leadOfLater = 0;

  constructor(stream: Stream, track: Track, delay: Samples, gain: number, usualLikeness = 0.8) {
    this.stream = stream;
    this.track = track;
    this.delay = delay;
    this.gain = gain;
    this.usualLikeness = usualLikeness;
  }

  get lag(): number {
    return Math.round(this.delay / HOP_SAMPLES);
  }

  get broken(): boolean {
    return this.doubt >= BROKEN_DOUBT;
  }

  /** Takes the stream's newest frame. Returns whether it is a sound of this track. */
  step(): boolean {
    const { stream, track } = this;
    const { frame } = stream;
    const sent = frame - this.lag;
    if (this.broken || sent < track.frontier) return false;
    const { template } = track;
    if (sent >= template.frames) {
      this.doubt = BROKEN_DOUBT;
      return false;
    }
    const weight = template.weights[sent]!;
    const likeness = stream.likeness(frame, template, sent);
    // Speech where a pause was due counts against the lock, though the pause itself weighs nothing.
    const level = stream.level(frame) / this.gain;
    const surprise = level > SPEAKING_LEVEL * template.vowelLevel && level > 2 * template.levels[sent]!;
    const bar = Math.max(CHANCE_LIKENESS, (this.usualLikeness - USUAL_SLACK) * Math.min(1, 2 * weight));
    this.doubt = Math.max(0, this.doubt + (surprise ? 0.5 : weight) * (bar - likeness));
    const fits = likeness > bar;
    if (this.doubt === 0 && fits) this.recordUntil(sent + 1);
    if (fits && weight > 0.5) {
      this.gain += 0.1 * this.gain * (level / template.levels[sent]! - 1);
      this.usualLikeness += 0.1 * (likeness - this.usualLikeness);
    }
    if (weight > 0.2) this.drift(sent, weight, likeness);
    return fits;
  }

  /** Records the track's frames from its frontier up to `end` as they are at this delay. */
  recordUntil(end: number, since = 0): void {
    const { stream, track, lag } = this;
    if (track.frontier >= end) return;
    const { template } = track;
    for (let sent = track.frontier; sent < end && sent < template.frames; sent++) {
      const level = sent + lag < since ? 0 : stream.level(sent + lag);
      const likeness = level === 0 ? 0 : stream.likeness(sent + lag, template, sent);
      const absent = likeness < CHANCE_LIKENESS && level <= ABSENT_LEVEL * this.gain * template.levels[sent]!;
      track.record(absent ? null : likeness, this.delay);
    }
  }

  /** Whether the next word would be heard at this delay even though its last frames have not fitted. */
  hearsNextWord(since: number): boolean {
    const { track } = this;
    const { frontier, delay } = track;
    this.recordUntil(track.endFrame(), since);
    const heard = track.outcome() === 'heard';
    track.frontier = frontier;
    track.delay = delay;
    return heard;
  }

  /** Whether most of what was due between the frontier and `end` has stayed away, as in a pause. */
  isMissing(end: number): boolean {
    const { weights, levels } = this.track.template;
    let balance = 0;
    for (let sent = this.track.frontier; sent < end; sent++) {
      const absent = this.stream.level(sent + this.lag) <= ABSENT_LEVEL * this.gain * levels[sent]!;
      balance += absent ? 2 * weights[sent]! : -weights[sent]!;
    }
    return balance > 0;
  }

  private drift(sent: number, weight: number, likeness: number): void {
    const { stream } = this;
    const { template } = this.track;
    const earlier = stream.likeness(stream.frame, template, sent + 1) - likeness;
    const later = stream.likeness(stream.frame, template, sent - 1) - likeness;
    this.leadOfEarlier = DRIFT_MEMORY * this.leadOfEarlier + weight * earlier;
    this.leadOfLater = DRIFT_MEMORY * this.leadOfLater + weight * later;
    if (this.doubt > 0 || Math.max(this.leadOfEarlier, this.leadOfLater) < DRIFT_LEAD) return;
    this.delay += this.leadOfLater > this.leadOfEarlier ? HOP_SAMPLES : -HOP_SAMPLES;
    this.leadOfEarlier = 0;
    this.leadOfLater = 0;
  }
}
