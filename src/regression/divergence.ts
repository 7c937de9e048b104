import { isDeepStrictEqual } from 'node:util';
import { baselineOf } from '../artifact/baseline.ts';
import type { CaseResult } from '../artifact/run.ts';
import { compare } from './compare.ts';

/** The first point at which a replay went another way than the stored call. */
export interface Divergence {
  readonly what: string;
  readonly turn: number | null;
  readonly at_ms: number | null;
  readonly stored: unknown;
  readonly replayed: unknown;
}

export function firstDivergence(stored: CaseResult, replayed: CaseResult): Divergence | null {
  if (stored.clock === 'wall') return inOutcome(stored, replayed);
  const [earliest] = (['session_events', 'frames'] as const)
    .flatMap((list) => inTrace(stored, replayed, list) ?? [])
    .sort((a, b) => a.at_ms - b.at_ms);
  return earliest ?? inResults(stored, replayed);
}

/** No two calls in real time match to the millisecond, so they are held to a baseline's standard. */
function inOutcome(stored: CaseResult, replayed: CaseResult): Divergence | null {
  const [first] = compare(baselineOf([stored]), baselineOf([replayed])).findings;
  return first
    ? { what: first.type, turn: first.turn, at_ms: null, stored: first.baseline, replayed: first.current }
    : null;
}

function inTrace(stored: CaseResult, replayed: CaseResult, list: 'session_events' | 'frames') {
  // A run of audio frames is as long as the events around it make it, so it is never the cause.
  const entriesOf = (result: CaseResult): { timestamp_ms: number }[] =>
    list === 'frames'
      ? result.frames.filter((frame) => frame.frame_type !== 'AudioRawFrame')
      : result.session_events;
  const differing = firstDifference(entriesOf(stored), entriesOf(replayed));
  if (!differing) return undefined;
  const atMs = Math.min(
    differing.stored?.timestamp_ms ?? Infinity,
    differing.replayed?.timestamp_ms ?? Infinity,
  );
  const turn = stored.turns.findLastIndex(({ timing }) => (timing.speech_start_ms ?? Infinity) <= atMs) + 1;
  const what = list === 'frames' ? 'frame' : 'event';
  return { what, turn: turn || null, at_ms: atMs, stored: differing.stored, replayed: differing.replayed };
}

function inResults(stored: CaseResult, replayed: CaseResult): Divergence | null {
  const turns = firstDifference(stored.turns, replayed.turns);
  const fields = ['greeting', 'state', 'error', 'status'] as const;
  const [before, after] = turns ? [turns.stored ?? {}, turns.replayed ?? {}] : [stored, replayed];
  const valueOf = (record: object, key: string): unknown => Reflect.get(record, key) ?? null;
  // Only the stored fields count: a later release may have added others.
  const what = (turns ? Object.keys(before) : fields).find(
    (key) => !isDeepStrictEqual(valueOf(before, key), valueOf(after, key)),
  );
  if (what === undefined) return null;
  return {
    what,
    turn: turns ? turns.index + 1 : null,
    at_ms: null,
    stored: valueOf(before, what),
    replayed: valueOf(after, what),
  };
}

function firstDifference<T>(stored: readonly T[], replayed: readonly T[]) {
  for (let index = 0; index < Math.max(stored.length, replayed.length); index++) {
    const pair = { stored: stored[index] ?? null, replayed: replayed[index] ?? null };
    if (JSON.stringify(pair.stored) !== JSON.stringify(pair.replayed)) return { index, ...pair };
  }
  return undefined;
}
