import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { speak } from '../../src/tts-fake/voice.ts';
import { standIns } from './rig.ts';

type Message = OpenAI.ChatCompletionMessageParam;

const llm = {
  think: 0,
  greeting: 'Box office.',
  rules: [
    {
      when: '{count:number} tickets',
      call: { name: 'reserve', args: { count: '{count}' } },
      say: 'Your code is {result.code}.',
      on_error: 'It failed.',
    },
  ],
};
const tools = [{ type: 'function' as const, function: { name: 'reserve' } }];
const user = (content: string): Message => ({ role: 'user', content });

async function openai(keys: object = { llm }) {
  const rig = await standIns(keys);
  const client = new OpenAI({ baseURL: `http://${rig.host}/v1`, apiKey: 'none', maxRetries: 0 });
  const ask = async (messages: Message[], offered = tools) =>
    (
      await client.chat.completions
        .stream({ model: 'gpt-4.1', messages, tools: offered })
        .finalChatCompletion()
    ).choices[0]!.message;
  return { ...rig, client, ask };
}

test.each([
  ['JSON', '{"code":"A7"}', 'Your code is A7.', { result: { code: 'A7' } }],
  ["Python's repr", "{'code': 'A7'}", 'Your code is A7.', { result: { code: 'A7' } }],
  ["Pipecat's word for a cancelled tool", 'CANCELLED', 'It failed.', { error: 'the tool was cancelled' }],
])(
  'a streamed tool call is answered from a result written as %s, and recorded once',
  async (_as, content, reply, outcome) => {
    const { ask, deduper, events } = await openai();
    deduper.callerHasBegun = true;
    const calling = await ask([user('fifty tickets')]);
    expect(calling.tool_calls).toMatchObject([{ function: { name: 'reserve', arguments: '{"count":50}' } }]);
    const history = [
      user('fifty tickets'),
      calling,
      { role: 'tool' as const, tool_call_id: calling.tool_calls![0]!.id, content },
    ];
    expect((await ask(history)).content).toBe(reply);
    await ask([...history, user('thanks')]);
    expect(events('tool_execution_started')).toMatchObject([{ name: 'reserve', arguments: { count: 50 } }]);
    expect(events('tool_execution_completed')).toMatchObject([outcome]);
    expect(events('turn_committed')).toMatchObject([
      { transcript: 'fifty tickets' },
      { transcript: 'thanks' },
    ]);
    expect(events('vendor_called')).toMatchObject([{ model: 'gpt-4.1', tools: ['reserve'] }]);
  },
);

test('where the wire shows tools and turns, an answer that the agent throws away leaves no trace of either', async () => {
  const { ask, deduper, events } = await openai();
  Object.assign(deduper, { callerHasBegun: true, wire: { observes: ['tools', 'commits'] } });
  expect((await ask([user('fifty tickets')])).tool_calls).toHaveLength(1);
  expect([...events('tool_execution_started'), ...events('turn_committed')]).toEqual([]);
});

test('a user message from before the caller spoke is a cue to greet, and a repeated turn is a new one', async () => {
  const { ask, deduper, events } = await openai();
  expect((await ask([user('Greet me')])).content).toBe('Box office.');
  deduper.callerHasBegun = true;
  await ask([user('Greet me'), user('yes')]);
  await ask([user('Greet me'), user('yes'), user('yes')]);
  await ask([user('yes'), user('no')]);
  expect(events('turn_committed')).toMatchObject(['yes', 'yes', 'no'].map((transcript) => ({ transcript })));
});

test('a rule that calls a tool the agent lacks names the nearest one', async () => {
  const { ask, deduper, problems } = await openai();
  deduper.callerHasBegun = true;
  await expect(
    ask([user('two tickets')], [{ type: 'function', function: { name: 'reserves' } }]),
  ).rejects.toThrow('400');
  expect(problems).toEqual([expect.stringContaining('did you mean reserves?')]);
});

test('speech comes as 24 kHz PCM with a short silence after it, or as a WAV', async () => {
  const { client } = await openai();
  const request = { model: 'tts-1', voice: 'alloy', input: 'Hello there' };
  const raw = await client.audio.speech.create({ ...request, response_format: 'pcm' });
  const seconds = speak(['Hello there'], { voice: 'slt' }).pcm.length / 16_000 + 0.12;
  expect((await raw.arrayBuffer()).byteLength / 48_000).toBeCloseTo(seconds, 3);
  const wav = await client.audio.speech.create(request);
  expect(wav.headers.get('content-type')).toBe('audio/wav');
  expect(Buffer.from(await wav.arrayBuffer()).readUInt32LE(24)).toBe(24_000);
});

test('a voice that the scenario makes fail is a server error, and no fault of the agent', async () => {
  const { client, problems } = await openai({ tts: { fault: 'fails' } });
  await expect(
    client.audio.speech.create({ model: 'tts-1', voice: 'alloy', input: 'Hello' }),
  ).rejects.toMatchObject({ status: 500 });
  expect(problems).toEqual([]);
});

test('a service with no stand-in says which key leaves it alone, and a web page is turned away', async () => {
  const { client, host } = await openai();
  await expect(client.images.generate({ prompt: 'A cat' })).rejects.toThrow('write llm: own');
  expect(
    (await fetch(`http://${host}/v1/models`, { headers: { origin: 'https://example.com' } })).status,
  ).toBe(403);
});

test('speech that is asked for as events comes as events, in MP3', async () => {
  const { client } = await openai();
  const answer = await client.audio.speech.create({
    model: 'gpt-4o-mini-tts',
    voice: 'ash',
    input: 'Hello',
    stream_format: 'sse',
  });
  const [, first] = /^data: (.*)/.exec(await answer.text())!;
  const { type, audio } = JSON.parse(first!) as { type: string; audio: string };
  // The sync word of an MPEG-2 Layer III frame.
  expect([type, Buffer.from(audio, 'base64').toString('hex', 0, 2)]).toEqual(['speech.audio.delta', 'fff3']);
});
