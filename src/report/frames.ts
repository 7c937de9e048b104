import type { StoredRun } from '../artifact/run.ts';
import { expandFrames } from '../trace/frames.ts';

/** Every frame of a run as JSON Lines, each with the id of its case. */
export function* framesAsJsonLines(run: StoredRun): Iterable<string> {
  for (const { id, frames } of run.cases) {
    yield expandFrames(frames)
      .map((frame) => `${JSON.stringify({ case: id, ...frame })}\n`)
      .join('');
  }
}
