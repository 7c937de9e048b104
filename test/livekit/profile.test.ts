import { expect, test } from 'vitest';
import { casesOf } from '../support/play.ts';
import { runAll } from './calls.ts';

// The turn ends min_delay after speech, unless the VAD has noticed more speech by then, which takes 50 ms.
const SPLITS = [
  { delayMs: 500, latencyMs: 250, splitMs: 450 },
  { delayMs: 1200, latencyMs: 100, splitMs: 1150 },
  { delayMs: 2000, latencyMs: 900, splitMs: 1950 },
];

test('the built-in livekit profile and the real SDK split a turn within the same 40 ms', async () => {
  const scenarios = [{}, { module: 'bench/livekit-agent.js' }].flatMap((agent) =>
    SPLITS.flatMap(({ delayMs, latencyMs, splitMs }) =>
      [splitMs - 20, splitMs + 20].map((pauseMs) => ({
        label: `${Object.keys(agent).length} ${pauseMs}`,
        agent,
        endpointing: { min_delay: `${delayMs}ms` },
        stt: { latency: `${latencyMs}ms` },
        turns: [{ say: `Four one five [pause ${pauseMs}ms] two two seven` }],
      })),
    ),
  );
  const outcomes = await runAll(casesOf({ first_speaker: 'caller', llm: { otherwise: 'Yes.' }, scenarios }));
  expect(outcomes.map(({ result }) => result.turns[0]!.heard.length)).toEqual(Array(6).fill([1, 2]).flat());
});
