import { DIMENSIONS } from './cepstra.ts';

/** A chain of sounds to be found in order. It starts and ends with a pause, and has one between any two words. */
export type Chain = { readonly values: Float32Array; readonly isPause: Uint8Array };

/** In the unit of distances between frames. */
const STAY_COST = 0.6;
const SKIP_COST = 0.6;
const PAUSE_COST = 2;

/**
 * Dynamic time warping: the link of the chain that each frame belongs to. A frame stays on a link, takes the next,
 * or skips one; pauses can be left out and last any time. Only links within `radius` of `centres[frame]` are tried.
 * Returns nothing if no such path reaches the end.
 */
export function warp(
  frames: Float32Array,
  chain: Chain,
  centres: Int32Array,
  radius: number,
): Int32Array | undefined {
  const { values, isPause } = chain;
  const links = isPause.length;
  const width = Math.min(links, 2 * radius + 1);
  const lowest = centres.map((centre) => Math.max(0, Math.min(links - width, centre - radius)));
  const steps = new Uint8Array(centres.length * width);
  // Costs are stored three places up, so that a step back never leaves the array.
  let before = new Float64Array(links + 3).fill(Infinity);
  let now = before.slice();
  before[3] = 0;
  for (let frame = 0; frame < centres.length; frame++) {
    const low = lowest[frame]!;
    for (let link = low; link < low + width; link++) {
      const pause = isPause[link] === 1;
      let best = before[link + 3]! + (pause ? 0 : STAY_COST);
      let step = 0;
      const next = before[link + 2]! + (pause ? PAUSE_COST : 0);
      if (next < best) {
        best = next;
        step = 1;
      }
      const overPause = link > 0 && isPause[link - 1] === 1;
      const skip = before[link + 1]! + (overPause ? 0 : SKIP_COST) + (pause ? PAUSE_COST : 0);
      if (skip < best) {
        best = skip;
        step = 2;
      }
      steps[frame * width + link - low] = step;
      now[link + 3] =
        best === Infinity ? best : best + distance(frames, frame * DIMENSIONS, values, link * DIMENSIONS);
    }
    const stale = frame === 0 ? 0 : lowest[frame - 1]!;
    before.fill(Infinity, stale + 3, stale + width + 3);
    [before, now] = [now, before];
  }
  let link = before[links + 2]! <= before[links + 1]! ? links - 1 : links - 2;
  if (before[link + 3] === Infinity) return undefined;
  const path = new Int32Array(centres.length);
  for (let frame = centres.length - 1; frame >= 0; frame--) {
    path[frame] = link;
    link -= steps[frame * width + link - lowest[frame]!]!;
  }
  return path;
}

function distance(a: Float32Array, atA: number, b: Float32Array, atB: number): number {
  let even = 0;
  let odd = 0;
  for (let i = 0; i < DIMENSIONS; i += 2) {
    const first = a[atA + i]! - b[atB + i]!;
    const second = a[atA + i + 1]! - b[atB + i + 1]!;
    even += first * first;
    odd += second * second;
  }
  return Math.sqrt(even + odd);
}
