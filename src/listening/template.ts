import { Analyser, BINS, HOP_SAMPLES, likeness } from './features.ts';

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
  /** How like each frame any speech in this voice is. It is high for a voice with a level pitch. */
  readonly baselines: Float32Array;
};

/** Keeps the mean of a one-word utterance, which is just its own vowel, from passing for the voice's. */
const BASELINE_PRIOR_WEIGHT = 20;
const MAX_BASELINE = 0.4;
/** Ten minutes of speech, in about 45 MB. */
const CACHED_FRAMES = 60_000;

/** Keyed on content, because a line said again is a new array of the same samples. Oldest first. */
const cache = new Map<string, { pcm: Int16Array; template: Template }>();
let cachedFrames = 0;

export function sameSamples(a: Int16Array, b: Int16Array): boolean {
  const bytes = (pcm: Int16Array): Uint8Array => new Uint8Array(pcm.buffer, pcm.byteOffset, pcm.byteLength);
  return a === b || (a.length === b.length && Buffer.compare(bytes(a), bytes(b)) === 0);
}

export function frameCount(pcm: Int16Array): number {
  return Math.ceil(pcm.length / HOP_SAMPLES) + 1;
}

export function templateOf(pcm: Int16Array): Template {
  const key = [
    pcm.length,
    ...[0.1, 0.3, 0.5, 0.7, 0.9].map((share) => pcm[Math.floor(share * pcm.length)]),
  ].join();
  const cached = cache.get(key);
  if (cached && sameSamples(cached.pcm, pcm)) return cached.template;
  const template = analyse(pcm);
  // The key holds the length, so an entry that is replaced was of the same size.
  if (!cached) cachedFrames += template.frames;
  cache.set(key, { pcm, template });
  for (const [oldest, entry] of cache) {
    if (cachedFrames <= CACHED_FRAMES) break;
    cache.delete(oldest);
    cachedFrames -= entry.template.frames;
  }
  return template;
}

function analyse(pcm: Int16Array): Template {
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
  return {
    frames,
    shapes,
    levels,
    vowelLevel,
    weights,
    weightBefore,
    baselines: baselinesOf(shapes, weights),
  };
}

function baselinesOf(shapes: Float32Array, weights: Float32Array): Float32Array {
  const mean = new Float32Array(BINS);
  const total = weights.reduce((sum, weight) => sum + weight, BASELINE_PRIOR_WEIGHT);
  for (let frame = 0; frame < weights.length; frame++) {
    const share = weights[frame]! / total;
    for (let bin = 0; bin < BINS; bin++) mean[bin]! += share * shapes[frame * BINS + bin]!;
  }
  return weights.map((_, frame) =>
    Math.min(MAX_BASELINE, Math.max(0, likeness(mean, 0, shapes, frame * BINS) - 0.15)),
  );
}
