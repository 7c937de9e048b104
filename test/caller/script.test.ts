import { expect, test } from 'vitest';
import { play } from '../support/play.ts';

const LLM = {
  rules: [
    { when: 'story', say: 'Once upon a time there was a caller who waited for a very long answer.' },
    { when: '{n:number} tickets', say: 'That is {n} tickets.' },
    { when: 'balance', say_first: 'One moment.', call: { name: 'balance' }, say: 'It is ten dollars.' },
  ],
};
const tools = { balance: { takes: '10s' } };

test('with no greeting to wait for, the caller speaks at once', async () => {
  const { turns } = await play({ turns: [{ say: 'Hello' }] });
  expect(turns[0]!.timing.speech_start_ms).toBe(0);
});

test('the caller hears a greeting out, unless it is told to speak first', async () => {
  const scenario = { llm: { greeting: 'Hello, how can I help?' }, turns: [{ say: 'Hello' }] };
  const polite = await play(scenario);
  expect(polite.greeting).toBe('Hello, how can I help?');
  expect(polite.turns[0]!.timing.speech_start_ms).toBeGreaterThan(1200);
  expect((await play({ ...scenario, first_speaker: 'caller' })).turns[0]!.timing.speech_start_ms).toBe(0);
});

test('an agent that might greet gets three seconds to begin', async () => {
  const agent = { start: async () => ({ observes: [], stop: async () => ({}) }) };
  const { turns } = await play({ timeout: '4s', turns: [{ say: 'Hello' }] }, { agent });
  expect(turns[0]!.timing.speech_start_ms).toBe(3000);
});

test('a required greeting that never comes fails the first turn', async () => {
  const { checks } = await play({ first_speaker: 'agent', timeout: '2s', turns: [{ say: 'Hello' }] });
  expect(checks).toContainEqual(expect.objectContaining({ name: 'start', turn: 1, status: 'failed' }));
});

test('a reply that resumes after a ten-second tool stays with its turn', async () => {
  const { turns } = await play({ llm: LLM, tools, turns: [{ say: 'My balance' }, { say: 'Two tickets' }] });
  expect(turns.map((turn) => turn.reply_played)).toEqual([
    'One moment. It is ten dollars.',
    'That is 2 tickets.',
  ]);
});

test.each([
  ['sixty', true],
  ['sixteen', undefined],
])('a correction is spoken only if the reply calls for it: heard %s', async (heard, skipped) => {
  const { turns } = await play({
    llm: LLM,
    turns: [
      { say: 'sixty tickets', mishear: [{ replace: 'sixty', with: heard }] },
      { say: 'No, sixty tickets', if: { reply: { contains: 'sixteen' } } },
    ],
  });
  expect(turns[1]!.skipped).toBe(skipped);
});

test('each anchor starts its line at the time that it names', async () => {
  const after = async (first: string, start: object) => {
    const { turns, session_events } = await play({
      llm: LLM,
      tools,
      turns: [{ say: first }, { say: 'Stop', start }],
    });
    const tool = session_events.find(({ event }) => event === 'tool_execution_started');
    return {
      start: turns[1]!.timing.speech_start_ms!,
      end: turns[0]!.timing.speech_end_ms!,
      tool: tool?.timestamp_ms,
    };
  };
  // The reply begins min_delay (500 ms) and think (300 ms) after the line.
  const speaking = await after('A story', { after: 'agent_speaking', by: '600ms' });
  expect(Math.abs(speaking.start - speaking.end - 1400)).toBeLessThanOrEqual(20);
  const own = await after('A story', { after: 'caller_done', by: '130ms' });
  expect(own.start - own.end).toBe(130);
  expect((await after('A story', { after: 'call_start', by: '2345ms' })).start).toBe(2345);
  const tool = await after('My balance', { after: 'tool_started', by: '2s' });
  expect(tool.start - tool.tool!).toBe(2000);
});

test('a line that waits for words cuts the reply off soon after them', async () => {
  const { turns } = await play({
    llm: LLM,
    turns: [
      { say: 'A story' },
      { say: 'Stop right there please', start: { after: { agent_says: 'a time' } } },
    ],
  });
  expect(turns[0]!.reply_played).toMatch(/^Once upon a time/);
  expect(turns[0]!.reply_played).not.toContain('waited');
});

test('an anchor that never comes fails its turn, and the line is still spoken', async () => {
  const { checks, turns } = await play({
    timeout: '5s',
    turns: [{ say: 'Hello' }, { say: 'Anyone there', start: { after: 'tool_started' } }],
  });
  expect(checks.filter(({ status }) => status === 'failed')).toMatchObject([{ name: 'start', turn: 2 }]);
  expect(turns[1]!.heard).toEqual(['Anyone there']);
});

test('a muted line sends no frames, and a silent one does', async () => {
  const inbound = async (line: object) => {
    const { frames } = await play({ turns: [line, { hangup: true, start: { after: 'caller_done' } }] });
    return frames.reduce(
      (sum, frame) => sum + (frame.direction === 'inbound' ? Number(frame.count ?? 0) : 0),
      0,
    );
  };
  expect((await inbound({ silence: '2s' })) - (await inbound({ mute: '2s' }))).toBe(100);
});
