import { describe, expect, it } from 'vitest';
import { play } from '../support/play.ts';

const FRAME_MS = 20;
const VAD_MS = { livekit: { onset: 50, silence: 250 }, pipecat: { onset: 200, silence: 200 } };
type Profile = keyof typeof VAD_MS;

async function turnsAt(pauseMs: number, profile: Profile, delayMs: number, latencyMs: number) {
  const { turns } = await play({
    endpointing: { profile, min_delay: `${delayMs}ms` },
    stt: { latency: `${latencyMs}ms` },
    llm: { otherwise: 'Yes.' },
    turns: [{ say: `four one [pause ${pauseMs}ms] nine one` }],
  });
  return turns[0]!.heard.length;
}

function splitsAtMs(profile: Profile, delayMs: number, latencyMs: number) {
  const { onset, silence } = VAD_MS[profile];
  return Math.max(delayMs - onset, silence, latencyMs);
}

describe.for(['livekit', 'pipecat'] as const)('the %s profile', (profile) => {
  it.for([100, 250, 900])('splits within a frame of the formula at a latency of %i ms', async (latencyMs) => {
    for (let delayMs = 300; delayMs <= 2000; delayMs += latencyMs === 250 ? 100 : 425) {
      const pauseMs = splitsAtMs(profile, delayMs, latencyMs);
      const counts = [
        await turnsAt(pauseMs - FRAME_MS, profile, delayMs, latencyMs),
        await turnsAt(pauseMs + FRAME_MS, profile, delayMs, latencyMs),
      ];
      expect(counts, `min_delay ${delayMs} ms`).toEqual([1, 2]);
    }
  });

  it('never joins at a longer pause what it split at a shorter one', async () => {
    const near = Array.from({ length: 16 }, (_, i) => splitsAtMs(profile, 700, 250) - 24 + 3 * i);
    const counts = [];
    for (const pauseMs of [100, 260, ...near, 900, 1100, 1500, 2500, 4000]) {
      counts.push(await turnsAt(pauseMs, profile, 700, 250));
    }
    expect(counts.join('')).toMatch(/^1+2+$/);
  });
});

describe('the end of a turn', () => {
  const say = 'I need fifteen tickets';
  const ending = async (settings: object, line: object = {}) => {
    const [turn] = (await play({ ...settings, turns: [{ say, ...line }] })).turns;
    return [turn!.commits.map((commit) => commit.reason).join(), turn!.timing.endpoint_ms];
  };

  it('comes min_delay after the speech', async () => {
    expect(await ending({})).toEqual(['silence', 500]);
    expect(await ending({ endpointing: { profile: 'pipecat' } })).toEqual(['silence', 800]);
  });

  it('waits for a slow recogniser', async () => {
    expect(await ending({ stt: { latency: '900ms' } })).toEqual(['late_transcript', 900]);
  });

  it('waits for max_delay when the detector doubts it', async () => {
    const endpointing = { turn_detector: 'scripted', max_delay: '1800ms' };
    expect(await ending({ endpointing }, { end_of_turn: 0.4 })).toEqual(['max_delay', 1800]);
    expect(await ending({ endpointing }, { end_of_turn: 0.5 })).toEqual(['silence', 500]);
  });

  it('leaves a late final behind under livekit, and waits up to a second for it under pipecat', async () => {
    const stt = { late: '700ms' };
    expect(await ending({ stt })).toEqual(['silence,late_transcript', 950]);
    expect(await ending({ stt, endpointing: { profile: 'pipecat' } })).toEqual(['late_transcript', 950]);
  });
});
