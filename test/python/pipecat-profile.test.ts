import { expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { needsPython, playModule } from '../support/python.ts';

needsPython();

// The timeout starts 200 ms after speech, and the VAD needs 200 ms to confirm more: a pause as long as it splits.
test.for([300, 600, 1200])(
  'the built-in pipecat profile and real Pipecat split a turn within the same 40 ms, at a timeout of %i ms',
  { timeout: 90_000 },
  async (timeoutMs) => {
    for (const [pauseMs, turns] of [
      [timeoutMs - 5, 1],
      [timeoutMs + 35, 2],
    ] as const) {
      const scenario = {
        first_speaker: 'caller',
        endpointing: { profile: 'pipecat', min_delay: `${200 + timeoutMs}ms` },
        llm: { otherwise: 'Yes.' },
        turns: [{ say: `Four one five [pause ${pauseMs}ms] two two seven` }],
      };
      const calls = [await play(scenario), await playModule('bench/pipecat_agent.py', scenario)];
      expect(calls.map((call) => call.turns[0]!.heard.length)).toEqual([turns, turns]);
    }
  },
);
