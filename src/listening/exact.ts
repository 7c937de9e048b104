import type { Samples } from '../clock/samples.ts';
import { BACKLOG_SAMPLES, type Stream } from './stream.ts';
import { areTwins, byPriority, type Track } from './track.ts';

/** Samples `from` to `to` of a track have arrived bit for bit, `delay` later. */
export type Run = {
  readonly track: Track;
  from: number;
  to: number;
  readonly delay: Samples;
  readonly sureAt: number;
};

/** This many zeros are a gap, after which an utterance may start or resume. */
const GAP_SAMPLES = 32;
/** A voice can open different sentences with the same samples, so a run has to get this far into a word. */
const SURE_SAMPLES = 800;

/** The fast path: on a clean line, comparing samples does all the listening. */
export class ExactFollower {
  /** The tracks that the audio still agrees with, by priority. */
  private runs: Run[] = [];
  /** A run or a gap has just ended, so the next sound may be a start or a resumption. */
  private atSeam = true;

  /** The audio agrees with something so far, so analysing it can wait. */
  get following(): boolean {
    return this.runs.length > 0;
  }

  /** Takes the newest samples of `stream`. `confirm` gets each new stretch that can be only one track. */
  push(pcm: Int16Array, stream: Stream, tracks: readonly Track[], confirm: (run: Run) => void): void {
    const soundEnd = pcm.length - stream.silence;
    let at = 0;
    while (at < pcm.length) {
      if (this.runs.length === 0) {
        if (at >= soundEnd) break;
        const from = at;
        while (pcm[at] === 0) at++;
        if (!this.atSeam && at - from < GAP_SAMPLES) break;
        this.atSeam = false;
        this.runs = runsFrom(pcm[at]!, stream.length - pcm.length + at, tracks);
        if (this.runs.length === 0) break;
      }
      at = this.follow(pcm, at, confirm);
    }
    if (stream.silence >= GAP_SAMPLES) this.atSeam = true;
  }

  /** A run that was confirmed goes on to the end of its audio, which then needs no analysis. */
  drop(track: Track): void {
    this.runs = this.runs.filter((run) => run.track !== track || run.from >= run.sureAt);
  }

  /** Takes the likeliest run, when no more audio will come to decide. */
  settle(confirm: (run: Run) => void): void {
    const run = this.runs.find((each) => each.to >= each.sureAt);
    if (run) this.commit(run, confirm);
  }

  private follow(pcm: Int16Array, at: number, confirm: (run: Run) => void): number {
    let furthest = at;
    let leaders: Run[] = [];
    for (const run of this.runs) {
      const sent = run.track.utterance.pcm;
      const end = Math.min(pcm.length, at + sent.length - run.to);
      let i = at;
      for (let j = run.to; i < end && pcm[i] === sent[j]; j++) i++;
      run.to += i - at;
      if (i > furthest) leaders = [];
      if (i >= furthest) leaders.push(run);
      furthest = Math.max(furthest, i);
    }
    const ended = furthest < pcm.length;
    const whole = ended ? leaders.find((run) => run.to === run.track.utterance.pcm.length) : undefined;
    const first = whole ?? leaders[0]!;
    const decided = ended || leaders.length === 1 || first.to - first.from > BACKLOG_SAMPLES - 1000;
    const sure = first.to >= first.sureAt;
    this.runs = leaders;
    if (sure && decided) this.commit(first, confirm);
    if (ended) {
      this.runs = [];
      this.atSeam = sure;
    }
    return furthest;
  }

  private commit(run: Run, confirm: (run: Run) => void): void {
    if (this.runs.length > 1) this.runs = [run];
    confirm(run);
    run.from = run.to;
  }
}

/** The tracks whose next sound, at their start or where they paused, begins with `sample`. */
function runsFrom(sample: number, position: Samples, tracks: readonly Track[]): Run[] {
  const runs: Run[] = [];
  for (const track of byPriority(tracks)) {
    const { pcm, words } = track.utterance;
    if (track.done || (track.located && track.exactUntil === 0)) continue;
    let to = track.exactUntil;
    while (pcm[to] === 0) to++;
    if (pcm[to] !== sample) continue;
    if (runs.some((run) => run.to === to && areTwins(run.track, track))) continue;
    const word = words[track.next]!;
    const sureAt = Math.min(
      pcm.length,
      Math.max(to + GAP_SAMPLES, Math.min(word.end, word.start + SURE_SAMPLES)),
    );
    runs.push({ track, from: track.exactUntil, to, delay: position - to, sureAt });
  }
  return runs;
}
