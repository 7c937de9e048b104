import type { Samples } from '../clock/samples.ts';
import type { Utterance } from '../contracts/speech.ts';
import { HOP_SAMPLES } from './features.ts';
import { frameCount, sameSamples, type Template, templateOf } from './template.ts';

export type WordVerdict = {
  id: number;
  index: number;
  heard: boolean;
  /** Positions in the pushed stream, never past its end. For a lost word, where it was due. */
  start: Samples;
  end: Samples;
  /** Not heard, and all or part of its audio was absent rather than garbled. */
  silent?: boolean;
};

/** The mean likeness of its frames at which a word is heard. */
const HEARD_LIKENESS = 0.56;
/** A faint word needs as little as this, because any noise masks it and its neighbours vouch for it. */
const FAINT_HEARD_LIKENESS = 0.25;
/** This many frames of a word may be absent at no cost: what one lost packet smears over. */
const FORGIVEN_FRAMES = 3;
/** Beyond that, a word is lost when this share of its length is absent, however faint that part was. */
const FATAL_ABSENCE = 0.36;
const AUDIBLE_WEIGHT = 0.005;
const ABSENT = -2;

/** One expected utterance: the evidence for each of its frames, and the verdicts that follow from it. */
export class Track {
  readonly id: number;
  readonly utterance: Utterance;
  /** The first word without a verdict. */
  next = 0;
  located = false;
  /** An utterance that was expected later has arrived, so this one probably never will. */
  passedOver = false;
  /** The frames before this one are accounted for. */
  frontier = 0;
  /** Stream position minus position in the utterance, at the frontier. */
  delay: Samples = 0;
  /** The lag that the last search found likeliest. The next tries it again, since its seeds can miss. */
  likelyLag: number | undefined;
  /** The sample up to which the utterance arrived bit for bit. */
  exactUntil = 0;
  /** Audio that matched nothing has arrived while this was awaited. */
  garbledFrames = 0;

  private readonly evidence: Float32Array;
  private readonly delays: Float64Array;
  private analysed: Template | undefined;
  private lastEnd = 0;
  private lastHeard = true;

  constructor(id: number, utterance: Utterance) {
    this.id = id;
    this.utterance = utterance;
    this.evidence = new Float32Array(frameCount(utterance.pcm)).fill(ABSENT);
    this.delays = new Float64Array(this.evidence.length);
  }

  get template(): Template {
    this.analysed ??= templateOf(this.utterance.pcm);
    return this.analysed;
  }

  get done(): boolean {
    return this.next >= this.utterance.words.length;
  }

  /** Accounts for the frame at the frontier. `likeness` is null when its audio was absent. */
  record(likeness: number | null, delay: Samples): void {
    this.evidence[this.frontier] = likeness ?? ABSENT;
    this.delays[this.frontier++] = delay;
    this.delay = delay;
  }

  /** Samples `from` to `to` arrived bit for bit, as did all before them. */
  recordExact(from: number, to: number, delay: Samples, out: WordVerdict[]): void {
    this.frontier = Math.ceil(from / HOP_SAMPLES);
    while (this.frontier * HOP_SAMPLES < to) this.record(1, delay);
    this.exactUntil = to;
    this.delay = delay;
    for (let word = this.utterance.words[this.next]; word; word = this.utterance.words[this.next]) {
      if (Math.min(word.end, this.utterance.pcm.length) > to) break;
      const startDelay = word.start >= from ? delay : this.delayAt(Math.floor(word.start / HOP_SAMPLES));
      this.give(true, word.start + startDelay, word.end + delay, false, out);
    }
  }

  /** Judges the words that end by `frame`. What lies past the frontier counts as absent. */
  judgeUntil(frame: number, out: WordVerdict[]): void {
    while (!this.done && this.endFrame() <= frame) this.judge(out);
  }

  /** The frame after the last of the next word. */
  endFrame(): number {
    const word = this.utterance.words[this.next]!;
    return Math.min(this.evidence.length, Math.max(Math.ceil(word.end / HOP_SAMPLES), this.startFrame() + 1));
  }

  /** Gives up on the next word, wherever it was due. */
  lose(at: Samples, silent: boolean, out: WordVerdict[]): void {
    this.give(false, at, at, silent, out);
  }

  judge(out: WordVerdict[]): void {
    const { start, end } = this.utterance.words[this.next]!;
    const outcome = this.outcome();
    // The delay of a frame that did not match is only a guess.
    let first = this.startFrame();
    let last = this.endFrame() - 1;
    if (outcome === 'heard') {
      while (last > first && (last >= this.frontier || this.evidence[last]! < HEARD_LIKENESS)) last--;
      while (first < last && this.evidence[first]! < HEARD_LIKENESS) first++;
    }
    this.give(
      outcome === 'heard',
      start + this.delayAt(first),
      end + this.delayAt(last),
      outcome === 'silent',
      out,
    );
  }

  /** What the evidence so far says of the next word. */
  outcome(): 'heard' | 'garbled' | 'silent' {
    const word = this.utterance.words[this.next]!;
    // A word without a sound, such as a lone dash, shares the fate of the one before.
    if (word.end <= word.start) return this.lastHeard ? 'heard' : 'silent';
    const from = this.startFrame();
    const to = this.endFrame();
    if (from >= this.frontier) return 'silent';
    const { weights } = this.template;
    let total = 0;
    let squares = 0;
    let matched = 0;
    let absent = 0;
    let absentFrames = 0;
    for (let frame = from; frame < to; frame++) {
      const weight = weights[frame]! + 1e-6;
      total += weight;
      squares += weight * weight;
      if (frame < this.frontier && this.evidence[frame] !== ABSENT) {
        matched += weight * this.evidence[frame]!;
      } else {
        absent += weight;
        if (weight > AUDIBLE_WEIGHT) absentFrames++;
      }
    }
    if (absentFrames > Math.max(FORGIVEN_FRAMES, FATAL_ABSENCE * (to - from))) return 'silent';
    const forgiven = absentFrames <= FORGIVEN_FRAMES ? Math.min(absent, total / 3) : 0;
    const needed = Math.min(HEARD_LIKENESS, FAINT_HEARD_LIKENESS + (0.45 * squares) / total);
    if (absent < total / 2 && matched >= needed * (total - forgiven)) return 'heard';
    return absent > total / 5 ? 'silent' : 'garbled';
  }

  private startFrame(): number {
    return Math.min(
      this.evidence.length - 1,
      Math.ceil(this.utterance.words[this.next]!.start / HOP_SAMPLES),
    );
  }

  private delayAt(frame: number): Samples {
    return frame < this.frontier ? this.delays[frame]! : this.delay;
  }

  private give(heard: boolean, from: Samples, to: Samples, silent: boolean, out: WordVerdict[]): void {
    const end = Math.max(to, this.lastEnd);
    const start = Math.min(Math.max(from, this.lastEnd), end);
    const verdict = { id: this.id, index: this.next++, heard, start, end };
    if (heard) this.lastEnd = end;
    this.lastHeard = heard;
    out.push(heard || !silent ? verdict : { ...verdict, silent });
  }
}

/** The tracks in the order in which they get audio that suits several. */
export function byPriority(tracks: readonly Track[]): Track[] {
  return [...tracks.filter((track) => !track.passedOver), ...tracks.filter((track) => track.passedOver)];
}

/** Whether both are the same audio, so that no amount of listening will tell them apart. */
export function areTwins(a: Track, b: Track): boolean {
  return sameSamples(a.utterance.pcm, b.utterance.pcm);
}
