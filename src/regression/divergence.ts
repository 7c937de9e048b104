import { baselineOf } from '../artifact/baseline.ts';
import type { CaseResult } from '../artifact/run.ts';
import { isMapping, type Mapping } from '../scenario/merge.ts';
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
  const what = (turns ? Object.keys(before) : fields).find(
    (key) => !holdsAll({ [key]: valueOf(after, key) }, { [key]: valueOf(before, key) }),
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

/** Only the stored fields count: a later release may have added others. */
function holdsAll(replayed: unknown, stored: unknown): boolean {
  if (!isMapping(replayed) || !isMapping(stored)) return replayed === stored;
  return Object.keys(stored).every(
    (key) => JSON.stringify(withCallsAsStored(replayed, stored, key)) === JSON.stringify(stored[key]),
  );
}

function withCallsAsStored(replayed: Mapping, stored: Mapping, key: string): unknown {
  const [now, before] = [replayed[key], stored[key]];
  const areCalls =
    key === 'tool_calls' && Array.isArray(now) && Array.isArray(before) && now.length === before.length;
  return areCalls && now.every((call, index) => holdsAll(call, before[index])) ? before : now;
}

function firstDifference<T>(stored: readonly T[], replayed: readonly T[]) {
  for (let index = 0; index < Math.max(stored.length, replayed.length); index++) {
    const pair = { stored: stored[index] ?? null, replayed: replayed[index] ?? null };
    if (!holdsAll(pair.replayed, pair.stored)) return { index, ...pair };
  }
  return undefined;
}
