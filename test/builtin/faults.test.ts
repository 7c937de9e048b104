import { describe, expect, it } from 'vitest';
import { play } from '../support/play.ts';
import { callShop, HOURS, overTheReply } from './shop.ts';

const say = 'I need fifteen tickets';
const atOnce = { after: 'caller_done' };

describe('the built-in agent', () => {
  it('answers after min_delay and think, plus a tool and a second think', async () => {
    const { turns } = await play({
      llm: { rules: [{ when: 'tickets', call: { name: 'reserve' }, say: 'Done.' }] },
      tools: { reserve: { takes: '730ms' } },
      turns: [{ say: 'What are your hours' }, { say }, { say: 'yes' }],
    });
    expect(turns.map((turn) => turn.timing.latency_ms)).toEqual([800, 500 + 300 + 730 + 300, 800]);
  });

  it.for(['split', 'duplicate', 'cumulative', 'empty', 'missing'])(
    'hears each word once when finals are %s, and keeps a real repeat',
    async (finals) => {
      const turns = [
        { say: 'yes [pause 300ms] yes [pause 300ms] yes two tickets' },
        { say: 'yes' },
        { say: 'yes' },
      ];
      const call = await callShop(turns, { stt: { finals } });
      expect(call.committed).toEqual(['yes yes yes two tickets', 'yes', 'yes']);
    },
  );

  it('asks again when speech brings no transcript at all', async () => {
    const call = await callShop([{ say }], { stt: { finals: 'missing', interims: 'none' } });
    expect(call.said).toEqual([expect.stringContaining('say it again')]);
    expect(call.turns[0]!.timing.latency_ms).toBe(3000);
  });

  it('ignores a transcript with no speech behind it', async () => {
    const call = await callShop([...overTheReply({ phantom: 'thank you' }), { phantom: 'hello' }]);
    expect([call.committed, call.said]).toEqual([['What are your hours'], [HOURS]]);
  });

  it('takes a word that is too brief for the VAD', async () => {
    const call = await callShop([{ say: 'no', rate: 2 }], { endpointing: { profile: 'pipecat' } });
    expect([call.events('user_state_changed'), call.committed]).toEqual([[], ['no']]);
  });

  it('loses nothing to a recogniser that disconnects', async () => {
    const call = await callShop([{ say: 'hello' }, { say, stt: { disconnect: true } }, { say: 'yes' }]);
    expect(call.committed).toEqual(['hello', say, 'yes']);
  });

  it('ends a turn on time when the frames stop', async () => {
    const call = await callShop([{ say }, { mute: '4s', start: atOnce }, { say: 'yes' }]);
    expect(call.committed).toEqual([say, 'yes']);
    expect(call.turns[0]!.timing.endpoint_ms).toBeLessThanOrEqual(520);
  });

  it.for([
    { stall: { at: '400ms', duration: '900ms' } },
    { jitter: '120ms' },
    { frame_size: '100ms' },
    { preset: 'pstn' },
    { noise: { kind: 'pink', snr_db: 15 } },
    { noise: { kind: 'brown', snr_db: 15 } },
    { noise: { kind: 'hum', snr_db: 15 } },
  ])('hears whole turns on a line with %j', async (channel) => {
    const call = await callShop([{ say }, { say: 'yes' }], { channel });
    expect([call.committed, call.said]).toEqual([
      [say, 'yes'],
      ['Noted.', 'Noted.'],
    ]);
    expect(call.turns[1]!.timing.endpoint_ms).toBeLessThan(700);
  });

  it('ends a turn that music holds open', async () => {
    const call = await callShop([{ say }, { sound: { kind: 'music', duration: '7s' }, start: atOnce }]);
    expect(call.turns[0]!.commits).toMatchObject([{ text: say, reason: 'max_delay' }]);
    expect(call.said).toEqual(['Noted.']);
  });

  it('commits the last words at a hang-up', async () => {
    const call = await callShop([{ say }, { hangup: true, start: atOnce }]);
    expect(call.events('turn_committed')).toMatchObject([{ transcript: say, reason: 'hangup' }]);
  });

  it.for(['fails', 'silent'])(
    'reports a voice with the fault %s, and never claims to be speaking',
    async (fault) => {
      const call = await callShop([{ say }], { tts: { fault } });
      expect(call.events('error')).toMatchObject([{ source: 'tts' }]);
      const states = call.events('agent_state_changed').map((event) => event.to_state);
      expect(states).toEqual(['listening', 'thinking', 'listening']);
    },
  );

  it.for([
    [{ llm: 'own' }, /llm.*no LLM of its own/],
    [{ endpointing: { turn_detector: 'own' } }, /turn_detector.*no turn detector/],
    [{ expect: { state: { booked: true } } }, /expect.state.*no state/],
  ] as const)('refuses %j by name', async ([settings, message]) => {
    await expect(play({ turns: [{ say }], ...settings })).rejects.toThrow(message);
  });
});
