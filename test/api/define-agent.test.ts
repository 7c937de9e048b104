import { expect, test } from 'vitest';
import { type AgentContext, defineAgent, runScenario } from '../../src/index.ts';
import { clerk, ORDER } from './rig.ts';

test('a defined agent hears, calls a tool and is heard', async () => {
  expect(await runScenario(ORDER, { agent: clerk() })).toMatchObject({
    status: 'passed',
    turns: [
      {
        heard: ['I need fifteen tickets'],
        reply_played: 'From real',
        tool_calls: [{ arguments: { count: 15 } }],
      },
    ],
  });
});

test.each([
  ["the agent's mock replaces the real tool", {}, 'From mock'],
  [
    "the scenario's mock replaces the agent's",
    { reserve: { returns: { from: 'scenario' } } },
    'From scenario',
  ],
  ["null clears the agent's mock", { reserve: null }, 'From real'],
])('%s', async (_, tools, reply) => {
  const agent = clerk(() => ({ tools: { reserve: () => ({ from: 'mock' }) } }));
  expect((await runScenario({ ...ORDER, tools }, { agent })).turns[0]!.reply).toBe(reply);
});

test('turn-taking keys reach the agent in milliseconds, and one that it never reads is refused by name', async () => {
  const agent = clerk(({ endpointing: { min_delay_ms } }) => ({ state: () => ({ min_delay_ms }) }));
  const scenario = { ...ORDER, endpointing: { min_delay: '1.2s' } };
  expect(await runScenario(scenario, { agent })).toMatchObject({
    status: 'passed',
    state: { min_delay_ms: 1200 },
  });
  expect((await runScenario({ ...scenario, interruption: { min_words: 2 } }, { agent })).error).toEqual({
    class: 'config',
    message: expect.stringContaining('sets interruption.min_words, which the agent never read'),
  });
});

test('a speech-to-speech agent passes on its audio, with its hearing unobserved', async () => {
  const agent = defineAgent(({ line, vad, tts }) => {
    const reply = async () =>
      line.send({ kind: 'audio', pcm: (await tts.say('Got it')).pcm, rateHz: 16_000 });
    const detector = vad.open(({ kind }) => void (kind === 'speech_stopped' && reply()));
    line.onPacket((packet) => packet.kind === 'audio' && detector.push(packet.pcm));
  });
  const turns = [{ say: 'Hello', expect: { reply: { contains: 'got it' } } }];
  const result = await runScenario({ turns }, { agent });
  expect(result.status).toBe('passed');
  expect(result.checks).toContainEqual(expect.objectContaining({ name: 'heard', status: 'unobserved' }));
});

test('an agent that does nothing does not pass', async () => {
  expect((await runScenario(ORDER, { agent: defineAgent(() => {}) })).status).toBe('failed');
});

test.each<[string, (context: AgentContext) => unknown]>([
  [
    'pcm must be an Int16Array of mono samples (got Float32Array)',
    ({ line }) => line.send({ kind: 'audio', pcm: new Float32Array(1), rateHz: 16_000 } as never),
  ],
  [
    'does not know turn_commited: did you mean turn_committed?',
    ({ emit }) => emit({ event: 'turn_commited' } as never),
  ],
  [
    'to_state must be one of',
    ({ emit }) => emit({ event: 'agent_state_changed', to_state: 'idle' } as never),
  ],
  ['state must be a function', () => ({ state: {} })],
])('a misuse is explained: %s', async (message, start) => {
  const { error } = await runScenario(ORDER, { agent: defineAgent(start as never) });
  expect(error).toEqual({ class: 'agent', message: expect.stringContaining(message) });
});
