import { Analyser, BINS, HOP_SAMPLES, likeness, REACH_SAMPLES } from './features.ts';
import type { Template } from './template.ts';

/** How far back a match can be traced: 5 s. A power of two. */
export const HISTORY_FRAMES = 512;
/** How long the analysis may be put off: 2 s. */
export const BACKLOG_SAMPLES = 32_000;

const SLOT_MASK = HISTORY_FRAMES - 1;
const KEPT_SAMPLES = BACKLOG_SAMPLES + 2048;
const FLOOR_FRAMES = 100;
/** 4 dB over the quietest recent frame, in the unit of levels. */
const ABOVE_FLOOR = 1.26;

/** The audio that has lately arrived, and the frames of as much of it as had to be analysed. */
export class Stream {
  /** Samples so far. */
  length = 0;
  /** The newest frame that was analysed or skipped. */
  frame = -1;

  private readonly pcm = new Int16Array(2 * KEPT_SAMPLES);
  private origin = 0;
  private readonly analyser = new Analyser();
  private readonly levels = new Float32Array(HISTORY_FRAMES);
  /** Stays empty on a line that never needs analysing. */
  private shapes = new Float32Array(0);

  append(pcm: Int16Array): void {
    const used = this.length - this.origin;
    if (used + pcm.length > this.pcm.length) {
      this.pcm.copyWithin(0, used - KEPT_SAMPLES, used);
      this.origin = this.length - KEPT_SAMPLES;
    }
    this.pcm.set(pcm, this.length - this.origin);
    this.length += pcm.length;
  }

  /** Analyses one more frame, if all its audio is here. */
  advance(): boolean {
    if ((this.frame + 1) * HOP_SAMPLES + REACH_SAMPLES > this.length) return false;
    if (this.shapes.length === 0) this.shapes = new Float32Array(HISTORY_FRAMES * BINS);
    const slot = ++this.frame & SLOT_MASK;
    this.levels[slot] = this.analyser.analyse(this.pcm, this.origin, this.frame, this.shapes, slot * BINS);
    return true;
  }

  /** Leaves the frames centred before `sample` unanalysed: they count as silence. */
  skipTo(sample: number): void {
    const last = Math.ceil(sample / HOP_SAMPLES) - 1;
    while (this.frame < last) this.levels[++this.frame & SLOT_MASK] = 0;
  }

  level(frame: number): number {
    const known = frame >= 0 && frame <= this.frame && frame > this.frame - HISTORY_FRAMES;
    return known ? this.levels[frame & SLOT_MASK]! : 0;
  }

  /** Whether the frame stands out from the line's steady noise. */
  isActive(frame: number): boolean {
    const floor = this.level(frame) / ABOVE_FLOOR;
    if (floor === 0) return false;
    for (let back = 1; back <= FLOOR_FRAMES; back++) if (this.level(frame - back) < floor) return true;
    return false;
  }

  likeness(frame: number, template: Template, sentFrame: number, bins = BINS): number {
    if (sentFrame < 0 || sentFrame >= template.frames || this.level(frame) === 0) return 0;
    return likeness(this.shapes, (frame & SLOT_MASK) * BINS, template.shapes, sentFrame * BINS, bins);
  }
}
