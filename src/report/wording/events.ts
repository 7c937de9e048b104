import type { CaseResult } from '../../artifact/run.ts';

/** The events from the start of turn `first` to the end of turn `last`. Turn 0 is what came before the first line. */
export function eventsOfTurns(
  { turns, session_events }: CaseResult,
  first: number,
  last: number,
): CaseResult['session_events'] {
  // A skipped line has no start, and so holds no events.
  const startOf = (turn: number) =>
    turn === 0
      ? 0
      : (turns.slice(turn - 1).find(({ timing }) => timing.speech_start_ms !== null)?.timing
          .speech_start_ms ?? Infinity);
  const [from, to] = [startOf(first), startOf(last + 1)];
  return session_events.filter(({ timestamp_ms: atMs }) => atMs >= from && atMs < to);
}
