import type { Utterance } from '../contracts/speech.ts';
import { FRAME_SAMPLES } from '../pcm/frames.ts';
import { ExactFollower, type Run } from './exact.ts';
import { HOP_SAMPLES, REACH_SAMPLES } from './features.ts';
import { Lock } from './lock.ts';
import { piecesBefore, search } from './search.ts';
import { Stream } from './stream.ts';
import { Track, type WordVerdict } from './track.ts';

export type { WordVerdict } from './track.ts';

const SEARCH_EVERY_FRAMES = 3;
/** A delay can change inside a frame, so the frames at a seam serve both sides. */
const SEAM_FRAMES = 2;
/** After this much quiet, no more audio is awaited to break a tie between utterances. */
const SETTLE_FRAMES = 20;
/** How long after its time a garbled word is given up, which leaves time to find a changed delay. */
const GARBLED_WAIT_FRAMES = 50;
/** The same for an absent word, which may only be paused: 5 s. */
const ABSENT_WAIT_FRAMES = 500;
/** How long a last word that can be made out waits for its end: less than an STT's latency. */
const LAST_WORD_WAIT_FRAMES = 15;
/** A word has all but arrived when this much of it is yet to be analysed. */
const NEARLY_FRAMES = 4;
/** Fewer unexplained frames than this are not an utterance. */
const STRAY_FRAMES = 10;

/** Says which words of the expected utterances arrive intelligibly. It is told how they sound, never when. */
export class Listener {
  /** In the order expected. */
  private tracks: Track[] = [];
  private readonly stream = new Stream();
  private readonly exact = new ExactFollower();
  private lock: Lock | undefined;
  /** The stream's frames before this one belong to something that was already matched. */
  private unclaimed = 0;
  /** The newest frame that was loud and unexplained, until a search has settled it. */
  private unsettled: number | undefined;
  private verdicts: WordVerdict[] = [];

  /** From now on this utterance may arrive: at any later time, in part, or never. */
  expect(id: number, utterance: Utterance): void {
    if (utterance.words.length > 0) this.tracks.push(new Track(id, utterance));
  }

  /** The utterance will not come any more. Returns the verdicts on its words that had none. */
  forget(id: number): WordVerdict[] {
    const track = this.tracks.find((each) => each.id === id);
    if (track) {
      if (!track.located) this.settle();
      this.close(track);
      this.exact.drop(track);
    }
    const all = this.take();
    this.verdicts = all.filter((verdict) => verdict.id !== id);
    return all.filter((verdict) => verdict.id === id);
  }

  /** Takes 16 kHz audio in chunks of any size. */
  push(pcm: Int16Array): readonly WordVerdict[] {
    if (pcm.length <= FRAME_SAMPLES) this.listen(pcm);
    else
      for (let at = 0; at < pcm.length; at += FRAME_SAMPLES)
        this.listen(pcm.subarray(at, at + FRAME_SAMPLES));
    return this.take();
  }

  /** The audio has stopped coming: judges the words that have all but arrived. More audio may still follow. */
  flush(): readonly WordVerdict[] {
    this.settle();
    const { lock, stream } = this;
    if (lock && !lock.track.done) {
      const arrived = stream.frame + 1 - lock.lag;
      const { track } = lock;
      while (!track.done && track.endFrame() <= arrived + NEARLY_FRAMES) {
        const end = Math.min(arrived, track.endFrame());
        if (lock.broken && lock.isMissing(end)) break;
        lock.recordUntil(end, this.unclaimed);
        // The rest of a short word may yet come.
        if (end < track.endFrame() && track.outcome() !== 'heard') break;
        track.judge(this.verdicts);
      }
    }
    return this.take();
  }

  private listen(pcm: Int16Array): void {
    const { stream } = this;
    stream.append(pcm);
    this.exact.push(pcm, stream, this.tracks, this.confirm);
    if (this.exact.following) return;
    if (this.tracks.length === 0) stream.skipTo(stream.length - REACH_SAMPLES);
    else while (stream.advance()) this.step();
  }

  private readonly confirm = ({ track, from, to, delay }: Run): void => {
    this.stream.skipTo(to + delay);
    this.unclaimed = this.stream.frame + 1;
    this.unsettled = undefined;
    if (track.done) return;
    const { lock } = this;
    if (lock?.track !== track || lock.delay !== delay || lock.doubt > 0) {
      this.acquire(new Lock(this.stream, track, delay, 1, 1));
    }
    track.recordExact(from, to, delay, this.verdicts);
  };

  private step(): void {
    const { stream, lock } = this;
    const { frame } = stream;
    const following = lock !== undefined && !lock.track.done;
    const fits = following && lock.step();
    if (fits && lock.doubt === 0) {
      this.unclaimed = frame + 1;
      this.unsettled = undefined;
    } else if (stream.level(frame) > 0 && !(following && lock.doubt < 0.3)) {
      for (const track of this.tracks) track.garbledFrames++;
      if (frame % SEARCH_EVERY_FRAMES === 0 && stream.isActive(frame)) this.find(frame, false);
    }
    if (this.unsettled !== undefined && frame - this.unsettled >= SETTLE_FRAMES)
      this.find(this.unsettled, true);
    if (this.lock) this.judgeDue(this.lock);
  }

  private find(frame: number, final: boolean): void {
    const since = this.unclaimed - SEAM_FRAMES;
    const scope = { stream: this.stream, since, final };
    const match = search(scope, frame, this.tracks);
    this.unsettled = match || final ? undefined : frame;
    if (!match) return;
    const { track, lag, gain } = match;
    const unmoved = track.located && Math.round(track.delay / HOP_SAMPLES) === lag;
    const lock = new Lock(this.stream, track, unmoved ? track.delay : lag * HOP_SAMPLES, gain);
    this.acquire(lock);
    let from = since;
    for (const piece of piecesBefore(scope, match)) {
      new Lock(this.stream, track, piece.lag * HOP_SAMPLES, gain).recordUntil(piece.end, from);
      from = piece.end + piece.lag - SEAM_FRAMES;
    }
    lock.recordUntil(frame + 1 - lag, from);
    this.unclaimed = frame + 1;
  }

  private settle(): void {
    this.exact.settle(this.confirm);
    if (this.unsettled !== undefined) this.find(this.unsettled, true);
    if (this.lock) this.judgeDue(this.lock);
  }

  private acquire(lock: Lock): void {
    const { track } = lock;
    if (this.lock && this.lock.track !== track) this.close(this.lock.track);
    for (const earlier of this.tracks) {
      if (earlier === track) break;
      earlier.passedOver = true;
    }
    track.located = true;
    track.passedOver = false;
    this.lock = lock;
  }

  private judgeDue(lock: Lock): void {
    const { track } = lock;
    track.judgeUntil(track.frontier, this.verdicts);
    while (!track.done) {
      const end = track.endFrame();
      const overdue = this.stream.frame + 1 - lock.lag - end;
      if (overdue < 0) return;
      const givenUp =
        overdue >= ABSENT_WAIT_FRAMES || (overdue >= GARBLED_WAIT_FRAMES && !lock.isMissing(end));
      // Nothing follows a last word to show that its lost end was no pause.
      const isLast = track.next === track.utterance.words.length - 1;
      const isDue = (overdue === 0 && !lock.broken) || (isLast && overdue === LAST_WORD_WAIT_FRAMES);
      if (!givenUp && !(isDue && lock.hearsNextWord(this.unclaimed))) return;
      lock.recordUntil(end, this.unclaimed);
      track.judge(this.verdicts);
    }
  }

  /** Gives every word of the track its verdict. */
  private close(track: Track): void {
    while (!track.done) {
      if (track.located) track.judge(this.verdicts);
      else track.lose(this.stream.length, track.garbledFrames < STRAY_FRAMES, this.verdicts);
    }
  }

  private take(): WordVerdict[] {
    const { verdicts } = this;
    if (verdicts.length > 0) this.tracks = this.tracks.filter((track) => !track.done);
    for (const verdict of verdicts) {
      verdict.start = Math.min(verdict.start, this.stream.length);
      verdict.end = Math.min(verdict.end, this.stream.length);
    }
    this.verdicts = [];
    return verdicts;
  }
}
