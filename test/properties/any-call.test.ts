import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { CaseResult } from '../../src/artifact/run.ts';
import { valueAt } from '../../src/scenario/merge.ts';
import { play } from '../support/play.ts';
import { anyScenario } from './scenarios.ts';

/** For a longer search: AUDIOSIM_TEST_CALLS=1000 AUDIOSIM_TEST_SEED=7 npx vitest run test/properties */
const numRuns = Number(process.env.AUDIOSIM_TEST_CALLS ?? 20);
const seed = Number(process.env.AUDIOSIM_TEST_SEED ?? 1);

function wordsOf(...texts: string[]): string[] {
  return (
    texts
      .join(' ')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  );
}

/** No line outlasts 5 s or waits more than 10, and a backlog on the line is shorter than the call. */
function endsInTime({ error, ended_by: endedBy, simulated_ms: ms, turns }: CaseResult): void {
  expect(error).toBeNull();
  expect(endedBy).not.toBeNull();
  expect(ms).toBeLessThan(15_000 * (turns.length + 1));
}

function runsForwards({ frames, session_events: events, turns, simulated_ms: endMs }: CaseResult): void {
  const starts = turns.flatMap(({ timing }) => timing.speech_start_ms ?? []);
  for (const times of [
    frames.map((frame) => frame.timestamp_ms),
    events.map((event) => event.timestamp_ms),
    starts,
  ]) {
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(times.filter((ms) => !(ms >= 0 && ms <= endMs))).toEqual([]);
  }
}

function closesLast({ frames, session_events: events }: CaseResult): void {
  expect(events.findIndex(({ event }) => event === 'session_closed')).toBe(events.length - 1);
  expect(frames.at(-1)!.frame_type).toBe('EndFrame');
}

function accountsForEveryWord({ turns, scenario }: CaseResult): void {
  // Formatting rewrites numbers, which is no edit.
  const isFormatted = valueAt(scenario, ['stt', 'numbers']) !== undefined;
  const formatted = isFormatted ? wordsOf('one two four five seven fifteen') : [];
  for (const [index, turn] of turns.entries()) {
    if (turn.skipped || turn.timing.speech_start_ms === null) continue;
    expect(
      turn.edits.filter(({ cause }) => cause === null),
      `turn ${index + 1}`,
    ).toEqual([]);
    const together = turn.merged_into ? turns.slice(index, turn.merged_into) : [turn];
    const known = wordsOf(
      ...together.flatMap(({ heard, edits }) => [...heard, ...edits.map(({ sent }) => sent)]),
    );
    const missing = wordsOf(turn.sent).filter((word) => !known.includes(word) && !formatted.includes(word));
    expect(missing, `turn ${index + 1}`).toEqual([]);
  }
}

test('any call ends, runs forwards, closes last and accounts for each word', {
  timeout: 5000 * numRuns,
}, async () => {
  await fc.assert(
    fc.asyncProperty(anyScenario, async (scenario) => {
      const result = await play(scenario);
      for (const holds of [endsInTime, runsForwards, closesLast, accountsForEveryWord]) holds(result);
    }),
    { seed, numRuns },
  );
});

const HANG_UP = { hangup: true, start: { after: 'caller_done' } };

test.each([
  [
    'a call that ends before the line attaches',
    { channel: { late_attach: '2s' }, turns: [{ say: 'Yes' }, HANG_UP] },
  ],
  [
    'a guess that no final corrects',
    { stt: { finals: 'empty', interims: 'revised' }, turns: [{ say: 'Mm-hm' }, HANG_UP] },
  ],
  [
    'interims that run on into the next line',
    {
      turns: [
        { say: 'Hello there', stt: { finals: 'missing' } },
        { say: 'Yes', start: { after: 'caller_done' } },
      ],
    },
  ],
  [
    'keys that are committed during a later line',
    { turns: [{ dtmf: '41' }, { silence: '3s', start: { after: 'caller_done' } }] },
  ],
])('each word is accounted for in %s', async (_, scenario) => accountsForEveryWord(await play(scenario)));
