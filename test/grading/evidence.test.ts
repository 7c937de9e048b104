import { expect, test } from 'vitest';
import { defineAgent } from '../../src/agents/define.ts';
import { play } from '../support/play.ts';
import { check, failures, Script } from './rig.ts';

const HELLO = { timeout: '3s', first_speaker: 'caller', turns: [{ say: 'hello there' }] };

test('an agent that answers only in text fails, and is told that nothing was audible', async () => {
  const agent = defineAgent(({ line, stt, emit }) => {
    const stream = stt.open((event) => {
      if (event.kind !== 'final') return;
      emit({ event: 'turn_committed', transcript: event.text, reason: 'silence' });
      emit({ event: 'transcript_final', role: 'agent', transcript: 'Hi!' });
    });
    line.onPacket((packet) => packet.kind === 'audio' && stream.push(packet.pcm));
  });
  const result = await play(HELLO, { agent });
  expect(failures(result)).toEqual(['audio']);
  expect(check(result, 'audio')?.actual).toBe('an answer in text with nothing audible');
});

test('an agent that never takes the audio fails, though no default check could see it', async () => {
  const result = await play(HELLO, { agent: defineAgent(() => {}) });
  expect(result.checks.map(({ name, status }) => [name, status])).toEqual([
    ['turns', 'unobserved'],
    ['heard', 'unobserved'],
    ['audio', 'failed'],
  ]);
  expect(check(result, 'audio')?.actual).toBe("an agent that never took the caller's audio");
});

test("a module's words that came from no recogniser are no proof that it listened", () => {
  const script = (stt: unknown) =>
    new Script({ ...HELLO, stt, agent: { module: 'a.ts' } })
      .line(0, 1)
      .final(800, 'hello there')
      .commit(900, 'hello there')
      .speech(1000, 'Hi')
      .grade();
  expect(failures(script({}))).toEqual(['audio']);
  expect(failures(script('own'))).toEqual([]);
});

function audioOnly(onTurn: object, onCall: object = {}) {
  return new Script({ turns: [{ say: 'hello', expect: onTurn }], expect: onCall })
    .line(0, 1)
    .audible(1000, 2000)
    .grade();
}

test('an agent that shows only audio passes, with its default checks unobserved', () => {
  const result = audioOnly({ latency: { max: '1s' }, reply: { complete: true } });
  expect(result.status).toBe('passed');
  expect(result.checks.filter(({ status }) => status === 'unobserved').map(({ name }) => name)).toEqual([
    'turns',
    'heard',
  ]);
  expect(result.turns[0]).toMatchObject({
    verdict: null,
    timing: { latency_ms: 700, endpoint_ms: null, latency_split: null },
  });
});

test.each([
  ['heard', 'as_sent', 'transcript_final'],
  ['max_wer', 1, 'transcript_final'],
  ['turns', 0, 'turn_committed'],
  ['endpoint', { max: '9s' }, 'turn_committed'],
  ['early_cutoffs', 0, 'turn_committed'],
  ['tools', [], 'tool_execution_started'],
  ['state_mismatch', { max: '9s' }, 'agent_state_changed'],
  ['reply', { not_contains: 'no' }, 'tts: own'],
])('a stated %s check fails without its evidence, and names it', (name, stated, evidence) => {
  expect(check(audioOnly({ [name]: stated }), name, 1)).toMatchObject({
    status: 'failed',
    why: expect.stringContaining(evidence),
  });
});

test('nothing forbidden or absent passes for want of evidence', () => {
  expect(failures(audioOnly({}, { forbidden_tools: ['refund'], state: { refund: null } }))).toEqual([
    'forbidden_tools',
    'state',
  ]);
});
