import { describe, expect, test } from 'vitest';
import { BARGE_IN, type Bridge, callOpenAi, RULES, STORY } from './bridges.ts';

const causes = ({ failed }: Awaited<ReturnType<typeof callOpenAi>>) => failed.map(({ cause }) => cause);
const cutAfter = (by: string) => [BARGE_IN[0], { ...BARGE_IN[1], start: { after: 'agent_speaking', by } }];

describe('after a barge-in', () => {
  // The reply is still being sent at the first, and has all been sent at the last.
  test.for(['100ms', '1s', '3500ms'])('%s into a reply, only a bridge that truncates passes', async (by) => {
    const turns = cutAfter(by);
    expect((await callOpenAi({ turns })).failed).toEqual([]);
    const { failed } = await callOpenAi({ turns }, { truncateAt: () => undefined });
    expect(failed).toMatchObject([
      { name: 'truncation', cause: 'truncation', why: expect.stringContaining('did not truncate') },
    ]);
  });

  test('a slow, lossy line is not held against a bridge, and does not excuse one', async () => {
    const channel = {
      delay: '300ms',
      outbound: { delay: '300ms', playout_buffer: '300ms', loss: { rate: 0.1 } },
    };
    expect(causes(await callOpenAi({ channel, turns: BARGE_IN }))).not.toContain('truncation');
    expect(causes(await callOpenAi({ channel, turns: BARGE_IN }, { truncateAt: () => undefined }))).toContain(
      'truncation',
    );
  });

  test.for<[string, Bridge['truncateAt'], RegExp]>([
    [
      'past the end of the audio',
      (ms) => ms + 60_000,
      /past the end.*Audio content of \d+ms is already shorter than 6\d{4}ms/,
    ],
    ['past what was played', (ms) => ms + 1500, /believes that the caller heard/],
    ['at its start', () => 0, /forgets that it said "Once upon a time/],
  ])('a bridge that truncates %s fails', async ([, truncateAt, why]) => {
    const { failed } = await callOpenAi({ turns: cutAfter('2s') }, { truncateAt });
    expect(failed).toMatchObject([{ cause: 'truncation', why: expect.stringMatching(why) }]);
  });

  test('a bridge that truncates a reply before its first audio fails', async () => {
    let item: string | undefined;
    const call = await callOpenAi(
      {
        tts: { latency: '2s' },
        turns: [BARGE_IN[0], { say: 'Please stop', start: { after: 'caller_done', by: '1500ms' } }],
      },
      {
        on(event, send) {
          if (event.type === 'response.output_item.added') item = event.item.id;
          if (event.type === 'input_audio_buffer.speech_started' && item)
            send({ type: 'conversation.item.truncate', item_id: item, content_index: 0, audio_end_ms: 0 });
        },
      },
    );
    expect(call.events('error')[0]!.error.code).toBe('unsupported_content_type');
    expect(call.failed).toMatchObject([
      { cause: 'truncation', why: expect.stringContaining('Only model output audio') },
    ]);
    expect(call.events('response.done')[0]!.response.status_details).toEqual({
      type: 'cancelled',
      reason: 'turn_detected',
    });
  });

  test('a reply that was still queued behind another has to be truncated too', async () => {
    const llm = { rules: [{ ...RULES[0], say_first: STORY, say: 'Your tickets are ready.' }, ...RULES] };
    let first: string | undefined;
    const on: Bridge['on'] = (event, send) => {
      if (event.type === 'response.output_audio.delta') first ??= event.item_id;
      if (event.type === 'input_audio_buffer.speech_started' && first)
        send({ type: 'conversation.item.truncate', item_id: first, content_index: 0, audio_end_ms: 2000 });
    };
    const turns = [{ say: 'Two tickets' }, cutAfter('1900ms')[1]];
    const { failed } = await callOpenAi({ llm, turns }, { on, truncateAt: () => undefined });
    expect(failed).toMatchObject([{ why: expect.stringContaining('heard "Your tickets are ready."') }]);
  });

  test('a reply that is played on, or cut off by the hang-up, needs no truncation', async () => {
    const input = { turn_detection: { type: 'server_vad', interrupt_response: false } } as const;
    const playedOn = await callOpenAi({ turns: BARGE_IN }, { input });
    expect(playedOn.failed.map(({ name }) => name)).toEqual(['barge_in']);
    const hangUp = { hangup: true, start: { after: 'agent_speaking', by: '1s' } };
    expect(
      (await callOpenAi({ turns: [BARGE_IN[0], hangUp] }, { truncateAt: () => undefined })).failed,
    ).toEqual([]);
  });
});

const HELLO = { turns: [{ say: 'Please stop' }] };
const sending = (message: object, when = 'response.created'): Bridge => {
  let isSent = false;
  return {
    on(event, send) {
      if (event.type !== when || isSent) return;
      isSent = true;
      send({ event_id: 'mine', ...message });
    },
  };
};

test.for<[string, object, string]>([
  ['unknown_parameter', { type: 'session.update', session: { modalities: ['audio'] } }, 'beta interface'],
  ['missing_required_parameter', { type: 'session.update', session: {} }, "'session.type'"],
  ['invalid_value', { type: 'response.begin' }, 'response.begin had no effect'],
  [
    'invalid_tool_call_id',
    { type: 'conversation.item.create', item: { type: 'function_call_output', call_id: 'x', output: '' } },
    "a tool's result never reached the model",
  ],
])('%s fails a call that goes on', async ([code, message, why]) => {
  const call = await callOpenAi(HELLO, sending(message));
  expect(call.events('error')).toMatchObject([{ error: { code, event_id: 'mine' } }]);
  expect(call.failed).toMatchObject([{ name: 'vendor_errors', why: expect.stringContaining(why) }]);
});

test.for([
  ['conversation_already_has_active_response', 'response.create', 'response.created', 1],
  ['input_audio_buffer_commit_empty', 'input_audio_buffer.commit', 'response.created', 1],
  ['response_cancel_not_active', 'response.cancel', 'response.done', 0],
] as const)('%s is a race, and at most a warning', async ([code, type, when, warnings]) => {
  const call = await callOpenAi(HELLO, sending({ type }, when));
  expect(call.events('error')).toMatchObject([{ error: { code } }]);
  expect([call.status, call.warnings?.length ?? 0]).toEqual(['passed', warnings]);
});

test('a response out of band runs beside the reply, and is not said', async () => {
  const response = { conversation: 'none', output_modalities: ['text'], instructions: 'Name the topic.' };
  const llm = { rules: [{ side: 'topic', say: 'stopping' }, ...RULES] };
  const call = await callOpenAi({ ...HELLO, llm }, sending({ type: 'response.create', response }));
  expect(call.events('response.output_text.done')).toMatchObject([{ text: 'stopping' }]);
  expect([call.status, call.turns[0]!.reply]).toEqual(['passed', 'Stopping.']);
});
