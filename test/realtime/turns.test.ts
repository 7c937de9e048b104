import { describe, expect, test } from 'vitest';
import { fromMs } from '../../src/clock/samples.ts';
import { needsTime } from '../support/needs.ts';
import { play } from '../support/play.ts';
import { BARGE_IN, type Bridge, callGemini, callOpenAi, RULES } from './bridges.ts';

needsTime();

const PAUSED = { say: 'My number is four one five [pause 900ms] two two seven' };
const HALVES = ['My number is four one five', 'two two seven'];
const FIFTY = { say: 'I need fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }] };
const detecting = (turn_detection: NonNullable<Bridge['input']>['turn_detection']) => ({
  input: { turn_detection },
});

describe('a turn ends', () => {
  test("after the session's silence, which the report names", async () => {
    const hasty = await callOpenAi({ turns: [PAUSED] });
    expect(hasty.turns[0]!.heard).toEqual(HALVES);
    expect(hasty.failed[0]).toMatchObject({
      name: 'turns',
      cause: 'pause',
      why: expect.stringContaining('500 ms'),
    });
    const patient = await callOpenAi(
      { turns: [PAUSED] },
      detecting({ type: 'server_vad', silence_duration_ms: 1200 }),
    );
    expect(patient.status).toBe('passed');
    expect(Math.abs(patient.turns[0]!.timing.endpoint_ms! - 1200)).toBeLessThan(60);
  });

  test("by the scenario's min_delay, over Gemini's own setting", async () => {
    const setup = { realtimeInputConfig: { automaticActivityDetection: { silenceDurationMs: 300 } } };
    expect((await callGemini({ turns: [PAUSED] }, setup)).turns[0]!.heard).toEqual(HALVES);
    expect((await callGemini({ turns: [PAUSED], endpointing: { min_delay: '1.2s' } }, setup)).status).toBe(
      'passed',
    );
  });

  test('late where a semantic VAD expects more, by its eagerness', async () => {
    const scenario = {
      endpointing: { turn_detector: 'scripted' },
      turns: [{ ...PAUSED, end_of_turn: [0.1, 0.1] }],
    };
    const { status, turns } = await callOpenAi(
      scenario,
      detecting({ type: 'semantic_vad', eagerness: 'high' }),
    );
    expect([status, turns[0]!.commits[0]!.reason]).toEqual(['passed', 'max_delay']);
    expect(Math.abs(turns[0]!.timing.endpoint_ms! - 2000)).toBeLessThan(60);
  });

  test('only at a commit where detection is off, less what was cleared', async () => {
    const scenario = { turns: [{ ...PAUSED, start: { after: 'call_start' } }] };
    const { turns } = await callOpenAi(scenario);
    const [pauseMs, endMs] = [turns[0]!.commits[0]!.at_ms, turns[0]!.timing.speech_end_ms!];
    const manual = (...plan: [number, string][]): Bridge => ({
      ...detecting(null),
      on(event, send, { clock }) {
        if (event.type === 'session.updated')
          for (const [ms, type] of plan) clock.at(fromMs(ms), () => send({ type }));
      },
    });
    const commit: [number, string] = [endMs + 200, 'input_audio_buffer.commit'];
    expect((await callOpenAi({ ...scenario, timeout: '2s' }, manual())).turns[0]!.heard).toEqual([]);
    const cleared = await callOpenAi(
      scenario,
      manual([pauseMs, 'input_audio_buffer.clear'], commit, [endMs + 200, 'response.create']),
    );
    expect(cleared.turns[0]).toMatchObject({
      heard: [HALVES[1]],
      reply_played: expect.stringContaining('Sorry'),
    });
  });

  test('with no response, where the session asks for none', async () => {
    const { failed } = await callOpenAi(
      { turns: [FIFTY], timeout: '2s' },
      detecting({ type: 'server_vad', create_response: false }),
    );
    expect(failed.map(({ name }) => name)).toEqual(['answer']);
  });
});

test('an idle timeout prompts a silent caller, and is no turn of theirs', async () => {
  const llm = { rules: [{ asked: 'silent', say: 'Are you there?' }], otherwise: 'Yes.' };
  const turns = [{ say: 'Hello' }, { silence: '3s' }];
  const call = await callOpenAi(
    { llm, turns, linger: 0, timeout: '3s' },
    detecting({ type: 'server_vad', idle_timeout_ms: 2000 }),
  );
  expect(call.events('response.output_audio_transcript.done')[1]!.transcript).toBe('Are you there?');
  expect(call.turns.flatMap(({ heard }) => heard)).toEqual(['Hello']);
});

test("audio that is not in the session's format is not understood, and a warning says so", async () => {
  // A-law at 8 kHz, which the session takes for 16 bits at 24 kHz: a sixth as much.
  const bridge = { isAlaw: true, input: { format: { type: 'audio/pcm' } } } as const;
  const call = await callOpenAi({ turns: [FIFTY] }, bridge);
  expect(call.status).toBe('failed');
  expect(call.warnings).toContainEqual(expect.stringContaining('0.2 s of audio a second'));
});

describe('a mishearing', () => {
  const turns = [{ ...FIFTY, expect: { tools: [{ name: 'reserve', args: { count: 15 } }] } }];

  test('fails one scenario in the same way on a cascaded agent and on both protocols', async () => {
    const tools = { reserve: { returns: { reference: 'A7' } } };
    const calls = [
      play({ llm: { rules: RULES }, tools, turns }),
      callOpenAi({ turns }, { isAlaw: true }),
      callGemini({ turns }),
    ];
    for (const call of await Promise.all(calls)) {
      expect(call.turns[0]).toMatchObject({
        tool_calls: [{ arguments: { count: 50 } }],
        reply_played: 'Reference A7.',
      });
      expect(call.checks.filter(({ status }) => status === 'failed')).toMatchObject([
        { name: 'tools', cause: 'scripted' },
      ]);
    }
  });

  test('is graded though the transcript is right, and a late transcript delays no reply', async () => {
    const line = { ...FIFTY, transcript: FIFTY.say, stt: { latency: '2s' }, expect: { heard: 'as_sent' } };
    const call = await callOpenAi({ turns: [line] });
    const [transcript] = call.events('conversation.item.input_audio_transcription.completed');
    expect(transcript!.transcript).toBe('I need fifteen tickets');
    expect(call.turns[0]).toMatchObject({
      heard: ['I need fifty tickets'],
      reported: ['I need fifteen tickets'],
    });
    expect(call.failed.map(({ name }) => name)).toEqual(['heard']);
    const { speech_end_ms: endMs, latency_ms: latencyMs } = call.turns[0]!.timing;
    expect(Math.abs(transcript!.atMs - endMs! - 2000)).toBeLessThan(60);
    expect(latencyMs).toBeLessThan(1300);
  });
});

test.for<[string, object, Bridge?]>([
  ['turns.0.stt.finals', { turns: [{ ...FIFTY, stt: { finals: 'duplicate' } }] }],
  ['stt.interims', { stt: { interims: 'revised' } }],
  ['turns.0.phantom', { turns: [{ phantom: 'Thank you' }] }],
  [
    'turns.0.end_of_turn',
    { endpointing: { turn_detector: 'none' }, turns: [{ say: 'Hello', end_of_turn: 0.1 }] },
  ],
  ['stt: own', { stt: 'own' }],
  ['tts: own', { tts: 'own' }],
  ['interruption.min_words', { interruption: { min_words: 2 } }],
  ['endpointing.max_delay', { endpointing: { max_delay: '3s' } }],
  [
    'turns.0.transcript',
    { turns: [{ say: 'Hello', transcript: 'Yellow' }] },
    { input: { transcription: undefined } },
  ],
])('%s is refused where it cannot apply', async ([key, scenario, bridge]) => {
  const { error } = await callOpenAi({ turns: [{ say: 'Hello' }], ...scenario }, bridge);
  expect(error).toMatchObject({ class: 'config', message: expect.stringContaining(`${key} cannot apply`) });
});

test('a cascaded agent refuses transcript', async () => {
  const { error } = await play({ turns: [{ say: 'Hello', transcript: 'Yellow' }] });
  expect(error).toMatchObject({
    class: 'config',
    message: expect.stringContaining('turns.0.transcript cannot apply'),
  });
});

describe('Gemini Live', () => {
  test('is interrupted until its reply would have been played, unless its setup forbids that', async () => {
    const late = [BARGE_IN[0], { ...BARGE_IN[1], start: { after: 'agent_speaking', by: '3s' } }];
    expect((await callGemini({ turns: late })).failed).toEqual([]);
    const deaf = await callGemini(
      { turns: late },
      { realtimeInputConfig: { activityHandling: 'NO_INTERRUPTION' } },
    );
    expect(deaf.failed.map(({ name }) => name)).toEqual(['barge_in']);
    expect(deaf.turns[1]!.reply_played).toBe('Stopping.');
  });

  test("takes a trailing turn of the model's for a prompt, as LiveKit's plugin means it", async () => {
    const turns = [
      { role: 'model', parts: [{ text: 'Introduce billing.' }] },
      { role: 'user', parts: [{ text: '.' }] },
    ];
    const scenario = {
      first_speaker: 'agent',
      llm: { rules: [{ asked: 'billing', say: 'Billing here.' }] },
      turns: [{ say: 'Hello' }],
    };
    const { greeting } = await callGemini(scenario, {}, { clientContent: { turns, turnComplete: true } });
    expect(greeting).toBe('Billing here.');
  });

  test('cancels a tool call that the caller talks over, and does not answer its result', async () => {
    const tools = { reserve: { takes: '3s', returns: { reference: 'A7' } } };
    const { received, turns } = await callGemini({
      tools,
      turns: [FIFTY, { say: 'Please stop', start: { after: 'tool_started' } }],
    });
    expect(received).toContainEqual(expect.objectContaining({ toolCallCancellation: { ids: ['call_1'] } }));
    expect(turns.map(({ reply }) => reply)).toEqual([null, 'Stopping.']);
  });

  test.for<[string, object, object?]>([
    ['automatic detection on', {}, { realtimeInput: { activityStart: {} } }],
    ['more than one response modality', { generationConfig: { responseModalities: ['AUDIO', 'TEXT'] } }],
    ['audio as audio/mulaw', {}, { realtimeInput: { audio: { data: '', mimeType: 'audio/mulaw' } } }],
    ['without the id', {}, { toolResponse: { functionResponses: [{ name: 'reserve', response: {} }] } }],
  ])('closes with 1007, and the report says: %s', async ([mistake, setup, then]) => {
    const { received, failed } = await callGemini({ turns: [{ say: 'Hello' }], timeout: '1s' }, setup, then);
    expect(received.at(-1)).toMatchObject({ code: 1007 });
    expect(failed.filter(({ cause }) => cause === 'vendor_error')).toMatchObject([
      { why: expect.stringContaining(mistake) },
    ]);
  });
});
