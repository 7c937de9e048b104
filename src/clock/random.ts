import { createHash } from 'node:crypto';

/** Draws uniformly from [0, 1). */
export type Random = () => number;

/** Gives the stream with this name. Streams never disturb each other. */
export type Streams = (name: string) => Random;

/** The streams of one case: each depends on the seed, the case and its own name, and on nothing else. */
export function randomStreams(seed: number, caseId: string): Streams {
  return (name) => {
    const key = createHash('sha256')
      .update(JSON.stringify([seed, caseId, name]))
      .digest();
    return smallFastCounter(Int32Array.from([0, 4, 8, 12], (offset) => key.readInt32LE(offset)));
  };
}

/** Doty-Humphrey's sfc32. The state is a typed array so that a draw allocates nothing. */
function smallFastCounter(state: Int32Array): Random {
  return () => {
    const b = state[1]!;
    const c = state[2]!;
    const result = (state[0]! + b + state[3]!) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    state[3]!++;
    return (result >>> 0) / 2 ** 32;
  };
}
