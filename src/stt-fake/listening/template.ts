import { Analyser, BINS, HOP_SAMPLES } from './features.ts';

/** How an utterance sounded when it was sent. */
export type Template = {
  readonly frames: number;
  readonly shapes: Float32Array;
  readonly levels: Float32Array;
  /** The level from which a frame has full weight. */
  readonly vowelLevel: number;
  /** How much each frame counts, from 0 (silence) to 1 (a full vowel). */
  readonly weights: Float32Array;
  /** `weightBefore[n]` is the sum of the weights of the frames before `n`. */
  readonly weightBefore: Float32Array;
};

const cache = new WeakMap<Int16Array, Template>();

export function frameCount(pcm: Int16Array): number {
  return Math.ceil(pcm.length / HOP_SAMPLES) + 1;
}

export function templateOf(pcm: Int16Array): Template {
  const cached = cache.get(pcm);
  if (cached) return cached;
  const frames = frameCount(pcm);
  const shapes = new Float32Array(frames * BINS);
  const levels = new Float32Array(frames);
  const analyser = new Analyser();
  let squares = 0;
  let cubes = 0;
  for (let frame = 0; frame < frames; frame++) {
    const level = analyser.analyse(pcm, 0, frame, shapes, frame * BINS);
    levels[frame] = level;
    squares += level * level;
    cubes += level * level * level;
  }
  // A mean that leans on the loud frames, so that pauses do not lower it.
  const vowelLevel = squares > 0 ? (0.8 * cubes) / squares : 1;
  const weights = new Float32Array(frames);
  const weightBefore = new Float32Array(frames + 1);
  for (let frame = 0; frame < frames; frame++) {
    weights[frame] = Math.min(1, (levels[frame]! / vowelLevel) ** 2);
    weightBefore[frame + 1] = weightBefore[frame]! + weights[frame]!;
  }
  const template = { frames, shapes, levels, vowelLevel, weights, weightBefore };
  cache.set(pcm, template);
  return template;
}
