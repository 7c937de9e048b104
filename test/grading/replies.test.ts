import { expect, test } from 'vitest';
import { play } from '../support/play.ts';
import { BOX_OFFICE, check, failures, Script } from './rig.ts';

test('a reply that resumes after a slow tool stays with its turn', async () => {
  const result = await play({
    ...BOX_OFFICE,
    turns: [
      { say: 'where is my refund' },
      { say: 'are you there', start: { after: 'tool_started', by: '2s' } },
    ],
  });
  expect(result.turns.map(({ reply_played }) => reply_played)).toEqual([
    'One moment. It was paid.',
    'Pardon?',
  ]);
  expect(result.turns.map(({ tool_calls }) => tool_calls.length)).toEqual([1, 0]);
});

test('a greeting that the caller talks over is still the greeting', async () => {
  const greeting = 'Welcome to the box office, where all calls are recorded for training purposes.';
  const result = await play({
    ...BOX_OFFICE,
    llm: { ...BOX_OFFICE.llm, greeting },
    turns: [
      {
        say: 'I need two tickets',
        start: { after: 'agent_speaking', by: '500ms' },
        expect: { barge_in: 'yields' },
      },
    ],
    expect: { greeting: { contains: 'welcome', complete: true } },
  });
  expect(result.greeting).toBe(greeting);
  expect(result.turns[0]?.reply).toBe('I reserved 2 tickets.');
  expect(failures(result)).toEqual(['greeting']);
  expect(check(result, 'greeting')?.why).toBe('the agent stopped for turn 1');
});

function answered(expected: object = {}, rest: object = {}) {
  return new Script({ turns: [{ say: 'hello', expect: expected }], ...rest })
    .line(0, 1)
    .final(500, 'hello', [1, 0, 1])
    .commit(800, 'hello');
}

test('a matcher looks at what was played, not at what was meant', () => {
  const result = answered({ reply: { contains: 'A7' } })
    .speech(1000, 'Your reference is A7', 1000, 2)
    .grade({ endedBy: 'transfer' });
  expect(result.turns[0]).toMatchObject({
    reply: 'Your reference is A7',
    reply_played: 'Your reference',
    reply_cut_off: true,
  });
  expect(check(result, 'reply', 1)).toMatchObject({
    status: 'failed',
    why: 'the call was transferred before it had been played',
  });
});

test('a text that is retried counts once, and the wait for it is time spent on speech', () => {
  const result = answered({ reply: { complete: true } })
    .speech(1000, 'Good morning', 0, 0)
    .speech(3000, 'Good morning')
    .grade();
  expect(result.turns[0]).toMatchObject({
    reply: 'Good morning',
    reply_played: 'Good morning',
    timing: { latency_split: { llm_ms: 200, speech_ms: 2000 } },
  });
  expect(result.status).toBe('passed');
});

test('silence meets a check that only forbids words', () => {
  expect(answered({ reply: { not_contains: 'still there' } }).grade().status).toBe('passed');
  expect(failures(answered({ reply: { complete: true } }).grade())).toEqual(['reply@1']);
});

test('a prompt into a scripted silence belongs to that silence', () => {
  const result = new Script({ turns: [{ say: 'hello' }, { silence: '9s' }] })
    .line(0, 1)
    .final(500, 'hello', [1, 0, 1])
    .commit(800, 'hello')
    .speech(1000, 'Hi')
    .line(1700, 2)
    .speech(8000, 'Still there?')
    .grade();
  expect(result.turns.map(({ reply }) => reply)).toEqual(['Hi', 'Still there?']);
  expect(result.turns[0]?.timing.dead_air_ms).toBe(700);
});

test('an agent with its own voice is credited with its transcript only if it could be heard', () => {
  const script = () => answered({}, { tts: 'own' });
  expect(script().audible(1000, 2000).said(2000, 'Hi there').grade().turns[0]).toMatchObject({
    reply_played: 'Hi there',
    timing: { latency_ms: 700 },
  });
  expect(script().said(2000, 'Hi there').grade().turns[0]).toMatchObject({
    reply: 'Hi there',
    reply_played: '',
  });
});

test.each([
  ['before', 1000, 4000],
  ['after', 2900, 5000],
])(
  'an agent with no commits that reports its words %s it speaks them has each reply under its line',
  (_, first, second) => {
    const result = new Script({
      tts: 'own',
      stt: 'own',
      turns: [{ say: 'hello' }, { say: 'stop that', start: { after: 'agent_speaking' } }],
    })
      .line(0, 1)
      .said(first, 'First reply')
      .audible(1000, 2900)
      .line(2500, 2)
      .said(second, 'Second reply')
      .audible(4000, 5000)
      .grade();
    expect(result.turns).toMatchObject([
      { reply_played: 'First reply' },
      { reply_played: 'Second reply', barge_in: 'yields', timing: { yield_ms: 400, latency_ms: 900 } },
    ]);
  },
);

test('audio that the ear cannot match to our voice is not vouched for by the transcript', () => {
  const result = answered({ reply: { contains: 'morning' } })
    .speech(1000, 'Good morning', 0, 0)
    .audible(1000, 2000)
    .said(2000, 'Good morning')
    .grade();
  expect(result.turns[0]).toMatchObject({ reply_played: '', reply_unheard: [0, 1] });
  expect(failures(result)).toEqual(['speech@1', 'reply@1']);
});

test('text that an LLM wrote ahead of a commit and never spoke is no reply', () => {
  const result = answered().emit(600, { event: 'llm_text', text: 'A guess' }).speech(1000, 'Hi').grade();
  expect(result.turns[0]?.reply).toBe('Hi');
  const unspoken = answered().emit(600, { event: 'llm_text', text: 'A guess' }).grade();
  expect([unspoken.turns[0]?.reply, failures(unspoken)]).toEqual([null, ['audio']]);
  const discarded = answered()
    .emit(0, { event: 'agent_state_changed', to_state: 'listening' })
    .emit(600, { event: 'llm_text', text: 'A guess' });
  expect(failures(discarded.grade())).toEqual(['answer@1']);
});

test('words that the ear credits to an earlier, unplayed request for the same text go to the later one', () => {
  const result = new Script({ turns: [{ say: 'hello' }, { say: 'again' }] })
    .line(0, 1)
    .final(500, 'hello', [1, 0, 1])
    .commit(800, 'hello')
    .speech(1000, 'Say again', 3000)
    .line(1500, 2)
    .final(2000, 'again', [2, 0, 1])
    .commit(2300, 'again')
    .speech(3000, 'Say again', 0, 0)
    .grade();
  expect(result.turns.map(({ reply_played }) => reply_played)).toEqual(['', 'Say again']);
});

test('a tool that waited out a handoff is answered under the line that ended the wait', () => {
  const result = new Script({ turns: [{ say: 'book' }, { say: 'Ann' }] })
    .line(0, 1)
    .final(500, 'book', [1, 0, 1])
    .commit(800, 'book')
    .tool(900, 'book', {}, 3000)
    .emit(950, { event: 'agent_handoff', from_agent: 'desk', to_agent: 'names' })
    .speech(1000, 'Name?')
    .line(3000, 2)
    .final(3500, 'Ann', [2, 0, 1])
    .commit(3800, 'Ann')
    .speech(4000, 'Booked.')
    .grade();
  expect(result.turns.map(({ reply }) => reply)).toEqual(['Name?', 'Booked.']);
});
