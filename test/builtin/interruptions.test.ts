import { describe, expect, it } from 'vitest';
import { callShop, HOURS, overTheReply } from './shop.ts';

const cough = { sound: { kind: 'cough', duration: '700ms' } };

describe('the built-in agent, spoken over', () => {
  it.for([
    [{}, 500],
    [{ interruption: { min_duration: '300ms' } }, 300],
    [{ endpointing: { profile: 'pipecat' } }, 200],
  ] as const)('with %j stops after %i ms and records what it had said', async ([settings, afterMs]) => {
    const call = await callShop(overTheReply({ say: 'No, no, you are wrong' }), settings);
    const stoppedMs =
      call.events('agent_interrupted')[0]!.timestamp_ms - call.turns[1]!.timing.speech_start_ms!;
    expect(Math.abs(stoppedMs - afterMs - 10)).toBeLessThanOrEqual(11);
    expect(call.said).toEqual([expect.stringMatching(/^We are open( \w+){0,4}$/), 'Noted.']);
    expect(call.events('agent_resumed')).toEqual([]);
  });

  it('pauses for a cough and finishes its reply', async () => {
    const call = await callShop(overTheReply(cough));
    expect(call.events('agent_resumed')).toHaveLength(1);
    expect(call.said).toEqual([HOURS]);
    expect(call.turns[0]!.reply_played).toMatch(/Sunday\.$/);
  });

  it('counts the silence before its VAD stops towards min_duration, as LiveKit does', async () => {
    const after = async (duration: string) =>
      (await callShop(overTheReply({ sound: { kind: 'music', duration } }))).events('agent_interrupted');
    expect(await after('200ms')).toHaveLength(0);
    expect(await after('350ms')).toHaveLength(1);
  });

  it('gives its reply up for a cough under pipecat, and asks again', async () => {
    const call = await callShop([...overTheReply(cough), { silence: '8s' }], {
      endpointing: { profile: 'pipecat' },
    });
    expect(call.said).toEqual([
      expect.not.stringContaining('Sunday'),
      expect.stringContaining('say it again'),
    ]);
  });

  it('neither stops for a backchannel under min_words nor keeps it', async () => {
    const turns = [...overTheReply({ say: 'uh huh' }), { say: 'thanks' }];
    const call = await callShop(turns, { interruption: { min_words: 3 } });
    expect(call.said).toEqual([HOURS, 'Noted.']);
    expect(call.committed).toEqual(['What are your hours', 'thanks']);
  });

  it.for(['tones', 'events', 'both'])('talks through keys sent as %s, then answers them', async (as) => {
    const call = await callShop(overTheReply({ dtmf: { digits: '1190#', as } }));
    expect(call.events('dtmf_received').map((event) => event.digit)).toEqual(['1', '1', '9', '0', '#']);
    expect(call.turns[1]!.commits).toMatchObject([{ text: '1190#', reason: 'dtmf' }]);
    expect(call.events('agent_interrupted')).toEqual([]);
    expect(call.said).toEqual([HOURS, 'Noted.']);
  });

  it('drops a reply that has not begun when the caller goes on', async () => {
    const call = await callShop([{ say: 'What are your hours [pause 600ms] no, forget it' }]);
    expect(call.committed).toHaveLength(2);
    expect(call.said).toEqual(['Noted.']);
  });

  it('still gives the result of a tool that was running', async () => {
    const call = await callShop([
      { say: 'Please book it' },
      { say: 'and a seat by the window too', start: { after: 'tool_started', by: '2s' } },
    ]);
    expect(call.said).toEqual(['One moment.', 'Booked as seven.', 'Noted.']);
  });

  it('finishes its goodbye before it hangs up, and stays if the caller cuts in', async () => {
    const left = await callShop([{ say: 'bye' }]);
    expect([left.ended_by, left.turns[0]!.reply_played]).toEqual([
      'agent',
      'Thank you for calling, goodbye.',
    ]);
    const stayed = await callShop([
      { say: 'bye' },
      { say: 'Wait a moment', start: { after: 'agent_speaking' } },
    ]);
    expect([stayed.ended_by, stayed.events('tool_execution_started')]).toEqual(['caller', []]);
  });
});
