import { beforeAll, describe, expect, test } from 'vitest';
import type { CaseOutcome } from '../../src/call/run-case.ts';
import { casesOf } from '../support/play.ts';
import { eventsOf, failedChecks, runAll } from './calls.ts';

const scenarios: object[] = [];
let outcomes: CaseOutcome[];

/** A test of one call. `userdata` names the agent in variants.sim.ts. */
function call(label: string, scenario: object, check: (outcome: CaseOutcome) => void): void {
  const index = scenarios.push({ label, ...scenario }) - 1;
  test(label, () => check(outcomes[index]!));
}

beforeAll(async () => {
  const agent = { module: 'test/livekit/variants.sim.ts' };
  outcomes = await runAll(casesOf({ agent, first_speaker: 'caller', llm: { otherwise: 'Yes.' }, scenarios }));
});

const hello = [{ say: 'Hello there' }];
const paused = [{ say: 'Four one five [pause 900ms] two two seven', expect: { heard: 'any' } }];
const rule = { when: '{count:number} tickets', say: 'By {result.by}.', on_error: 'No: {error}' };
const reserving = { rules: [{ ...rule, call: { name: 'reserve', args: { count: '{count}' } } }] };
const tickets = [{ say: 'Two tickets' }];
const long = { otherwise: 'We open at nine every morning and close at five in the evening.' };
const overAgent = { after: 'agent_speaking', by: '900ms' };

const first = ({ result }: CaseOutcome) => result.turns[0]!;
const passes = (outcome: CaseOutcome) => {
  expect(outcome.result.error).toBeNull();
  expect(failedChecks(outcome)).toEqual([]);
};
const refused =
  (pattern: RegExp, kind = 'config') =>
  (outcome: CaseOutcome) =>
    expect(outcome.result.error).toEqual({ class: kind, message: expect.stringMatching(pattern) });
const endsAfter = (ms: number, reason: string) => (outcome: CaseOutcome) => {
  expect(first(outcome).commits.map((commit) => commit.reason)).toEqual([reason]);
  expect(Math.abs(first(outcome).timing.endpoint_ms! - ms)).toBeLessThanOrEqual(40);
};
const replies = (text: string) => (outcome: CaseOutcome) => expect(first(outcome).reply_played).toBe(text);

describe('hearing', () => {
  call(
    'a mishearing reaches the real tool once, although the SDK asks the LLM ahead of the commit',
    { llm: reserving, turns: [{ say: 'Fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }] }] },
    (outcome) => {
      const result = { by: 'the real tool' };
      expect(first(outcome).tool_calls).toEqual([{ name: 'reserve', arguments: { count: 50 }, result }]);
      expect(outcome.packages).toEqual({ '@livekit/agents': expect.stringMatching(/^1\./) });
    },
  );
  call(
    'words that the SDK drops in its echo warm-up are blamed on it',
    {
      agent: { module: 'bench/kinds-livekit.js' },
      llm: long,
      turns: [...hello, { say: 'Stop please', start: overAgent, expect: { heard: 'as_sent' } }],
    },
    ({ result }) =>
      expect(result.checks.find(({ status }) => status === 'failed')?.why).toContain(
        "first 3 s of the agent's speech",
      ),
  );
  call(
    'a turn that the agent chooses not to answer is still heard',
    { userdata: 'ignores', turns: hello },
    (outcome) => expect(first(outcome)).toMatchObject({ heard: ['Hello there'], reply: null }),
  );
  call(
    'the last words before a hang-up are committed',
    { turns: [...hello, { hangup: true, start: { after: 'caller_done' } }] },
    (outcome) => expect(first(outcome).commits).toMatchObject([{ text: 'Hello there', reason: 'hangup' }]),
  );
  call(
    'the session hears again after the recogniser disconnects',
    { turns: [{ say: 'Hello there', stt: { disconnect: true } }, { say: 'Are you with me' }] },
    ({ result }) => expect(result.turns[1]!.heard).toEqual(['Are you with me']),
  );
  call(
    'a session without a VAD can end turns by its recogniser',
    { userdata: 'byStt', turns: hello },
    replies('Yes.'),
  );
});

describe('ending turns', () => {
  call("the SDK's default delay splits a 900 ms pause", { turns: paused }, (outcome) =>
    expect(first(outcome).heard).toEqual(['Four one five', 'two two seven']),
  );
  call(
    "a key left out leaves the session's delay alone",
    { userdata: 'patient', turns: paused },
    endsAfter(1500, 'silence'),
  );
  call(
    "min_delay overrides the session's",
    { userdata: 'patient', endpointing: { min_delay: '700ms' }, turns: hello },
    endsAfter(700, 'silence'),
  );
  call(
    'a final that outlasts the delay ends the turn as it comes',
    { stt: { latency: '900ms' }, turns: hello },
    endsAfter(900, 'late_transcript'),
  );
  call(
    'a scripted detector that expects more makes the session wait for max_delay',
    {
      endpointing: { turn_detector: 'scripted', max_delay: '2s' },
      turns: [{ ...hello[0], end_of_turn: 0.1 }],
    },
    endsAfter(2000, 'max_delay'),
  );
  // With no model to ask, the SDK takes every pause for an end and commits after 300 ms.
  call(
    "a session with the SDK's defaults runs its own VAD and end-of-turn model",
    { userdata: 'defaults', turns: [{ say: 'I would like to book a table for the' }] },
    (outcome) => expect(first(outcome).commits).toMatchObject([{ reason: 'max_delay' }]),
  );
  call(
    'a detector that throws is an error',
    { userdata: 'brokenDetector', turns: hello },
    refused(/turn detector cannot run \(no weights\)/, 'infra'),
  );
});

describe('interruptions', () => {
  const bargeIn = { say: 'Wait that is wrong', start: overAgent };
  call(
    'a barge-in stops the reply, and the chat history keeps only what was played',
    {
      llm: { ...long, rules: [{ when: 'wrong', say: 'Sorry.' }] },
      turns: [...hello, { ...bargeIn, expect: { barge_in: 'yields' } }],
    },
    (outcome) => {
      passes(outcome);
      const [, kept] = (outcome.result.state as { history: string[] }).history;
      const played = first(outcome).reply_played!;
      expect(long.otherwise.startsWith(kept!)).toBe(true);
      expect(Math.abs(kept!.split(' ').length - played.split(' ').length)).toBeLessThanOrEqual(1);
      expect(eventsOf(outcome, 'agent_interrupted')).toHaveLength(1);
    },
  );
  call(
    'a reply resumes false_timeout after a sound that brought no words',
    {
      llm: long,
      interruption: { false_timeout: '1s' },
      turns: [...hello, { sound: { kind: 'talk', duration: '700ms' }, start: overAgent }],
    },
    (outcome) => {
      const silent = eventsOf(outcome, 'user_state_changed').at(-1)!.timestamp_ms;
      expect(eventsOf(outcome, 'agent_resumed')).toMatchObject([{ timestamp_ms: silent + 1000 }]);
      expect(first(outcome).reply_played).toBe(long.otherwise);
    },
  );
  call(
    'min_words lets the reply go on',
    {
      llm: long,
      interruption: { min_words: 9 },
      turns: [...hello, { ...bargeIn, expect: { barge_in: 'continues' } }],
    },
    passes,
  );
});

describe('tools', () => {
  const mocked = { userdata: 'mocks', llm: reserving, turns: tickets };
  call("the module's mock wins over the real tool", mocked, replies('By the module.'));
  call(
    "the scenario's mock wins over the module's",
    { ...mocked, tools: { reserve: { returns: { by: 'the file' } } } },
    replies('By the file.'),
  );
  call(
    'a cleared mock runs the real tool',
    { ...mocked, tools: { reserve: null } },
    replies('By the real tool.'),
  );
  call(
    'a mock that fails gives its message to the LLM',
    { ...mocked, tools: { reserve: { fails: 'sold out' } } },
    replies('No: sold out'),
  );
  call(
    'arguments that the SDK rejects show as a failed call',
    {
      llm: { rules: [{ ...reserving.rules[0], on_error: 'No.' }] },
      turns: [{ say: 'Nine hundred tickets' }],
    },
    (outcome) =>
      expect(first(outcome).tool_calls).toMatchObject([
        { arguments: { count: 900 }, error: expect.stringContaining('Invalid arguments') },
      ]),
  );
  call(
    'a mock of a tool that no agent had is an error',
    { tools: { reserv: { returns: 1 } }, turns: hello },
    refused(/tools\.reserv mocks .*did you mean reserve/),
  );
  call(
    'a mock for an agent in `agents` is no error when the call never reaches it',
    { userdata: 'triage', turns: hello },
    passes,
  );
  call(
    'a rule that calls an unknown tool is an error',
    { llm: { rules: [{ when: 'hello', call: { name: 'reserves' } }] }, turns: hello },
    refused(/llm\.rules calls reserves.*did you mean reserve/),
  );
  call(
    "the SDK's end_call tool ends the call as the agent, after its last words",
    {
      userdata: 'endsCall',
      llm: { rules: [{ when: 'hello', call: { name: 'end_call' }, say: 'Bye now.' }] },
      turns: hello,
    },
    ({ result }) =>
      expect(result).toMatchObject({ ended_by: 'agent', turns: [{ reply_played: 'Bye now.' }] }),
  );
});

describe('handoffs', () => {
  const llm = {
    rules: [{ when: 'hello', call: { name: 'to_sales' }, say: 'One moment.' }, ...reserving.rules],
  };
  call(
    "the next agent's tools are mocked and its delay is overridden",
    {
      userdata: 'triage',
      llm,
      endpointing: { min_delay: '600ms' },
      turns: [...hello, { ...tickets[0], expect: { endpoint: { max: '640ms' } } }],
    },
    (outcome) => {
      passes(outcome);
      expect(eventsOf(outcome, 'agent_handoff')).toMatchObject([{ from_agent: 'triage', to_agent: 'sales' }]);
      expect(outcome.result.turns[1]!.reply_played).toBe('By the module.');
    },
  );
  call(
    'a tool may wait for an AgentTask that talks to the caller',
    {
      userdata: 'task',
      llm: {
        rules: [
          { when: 'hello', call: { name: 'register' }, say: 'Thanks {result}.' },
          { when: 'I am {name}', call: { name: 'named', args: { name: '{name}' } } },
        ],
      },
      turns: [...hello, { say: 'I am Dana' }],
    },
    (outcome) => {
      passes(outcome);
      expect(outcome.result.turns.map((turn) => turn.reply_played)).toEqual(['Your name?', 'Thanks Dana.']);
    },
  );
  call(
    'an endless loop fails max_handoffs',
    { userdata: 'loops', max_handoffs: 3, turns: hello },
    (outcome) => {
      expect(outcome.result.status).toBe('failed');
      expect(failedChecks(outcome)).toContain('max_handoffs');
      expect(eventsOf(outcome, 'agent_handoff')).toHaveLength(4);
    },
  );
  call(
    'an endless loop with no limit is an error, not a hang',
    { userdata: 'loops', turns: hello },
    refused(/100 times.*max_handoffs/, 'agent'),
  );
});

describe('the module', () => {
  const caller = { language: 'en', attributes: { 'sip.phoneNumber': '+15550100' } };
  const world = { now: '2026-06-12T09:00:00.000Z', timezone: 'Asia/Tokyo', caller };
  call(
    'an async factory gets the world, greets, takes keys and logs its warnings',
    {
      ...world,
      userdata: 'greets',
      first_speaker: 'agent',
      llm: { greeting: 'Box office.' },
      turns: [{ dtmf: { digits: '42', as: 'events' } }],
    },
    ({ result, logs }) => {
      expect(result).toMatchObject({ greeting: 'Box office.', state: { ...world, keys: ['4', '2'] } });
      expect(logs.map(({ text }) => text)).toEqual(['livekit warning: loud attempt=2']);
    },
  );
  call(
    "the SDK's FallbackAdapter may wrap the voice",
    { userdata: 'fallback', turns: hello },
    replies('Yes.'),
  );
  call(
    'a voice that fails is an error event, and the next turn is answered',
    { turns: [{ ...hello[0], tts: { fault: 'fails' } }, ...hello] },
    (outcome) => {
      expect(eventsOf(outcome, 'error')).toMatchObject([{ source: 'tts' }]);
      expect(outcome.result.turns[1]!.reply_played).toBe('Yes.');
    },
  );
  call(
    'a hook that throws costs the case, with its stack',
    { userdata: 'throws', turns: hello },
    (outcome) => {
      refused(/no such customer/, 'agent')(outcome);
      expect(outcome.logs.map(({ text }) => text).join('\n')).toContain('variants.sim.ts');
    },
  );
  call(
    'a model that the scenario did not ask for is refused before it connects',
    { userdata: 'otherLlm', turns: hello },
    (outcome) => {
      refused(/the session has its own LLM.*llm: own/)(outcome);
      expect(outcome.logs).toEqual([]);
    },
  );
  call(
    'so is one that the agent takes up later',
    { userdata: 'swapsLlm', turns: hello },
    refused(/agent default_agent has its own LLM/),
  );
  call('llm: own needs a model', { llm: 'own', turns: hello }, refused(/llm: llm \?\? /));
  call(
    'a VAD that cannot follow the clock is refused',
    { userdata: 'otherVad', turns: hello },
    refused(/my\.VAD.*--clock wall/),
  );
  call(
    'endpointing.vad replaces it',
    { userdata: 'otherVad', endpointing: { vad: 'energy' }, turns: hello },
    passes,
  );
  call(
    'the pipecat profile is refused by name',
    { endpointing: { profile: 'pipecat' }, turns: hello },
    refused(/endpointing\.profile/),
  );
});
