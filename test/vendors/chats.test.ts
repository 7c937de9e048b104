import { expect, test } from 'vitest';
import { fromMs, toMs } from '../../src/clock/samples.ts';
import { chatCompletions } from '../../src/vendors/openai/chat.ts';
import { responseSocket } from '../../src/vendors/openai/responses.ts';
import { standIns } from './rig.ts';
import { withNoSocket } from './virtual-rig.ts';

const ECHO = { llm: { think: 0, otherwise: 'You said {heard}.' } };
const GEMINI = ['generativelanguage.googleapis.com', '/v1beta/models/m:generateContent'] as const;
const ANTHROPIC = ['api.anthropic.com', '/v1/messages'] as const;
const CHAT = ['api.openai.com', '/v1/chat/completions'] as const;
const RESPONSES = ['api.openai.com', '/v1/responses'] as const;
const user = (content: string) => ({ role: 'user', content });

test.for([
  [
    CHAT,
    {
      messages: [
        { role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'reserve', arguments: '{}' } }] },
        user('Hi'),
      ],
    },
    'tool_call_ids did not have response messages: c',
  ],
  [
    RESPONSES,
    { input: [{ type: 'function_call', call_id: 'c', name: 'reserve', arguments: '{}' }] },
    'No tool output found for function call c.',
  ],
  [
    ANTHROPIC,
    {
      max_tokens: 9,
      messages: [
        { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name: 'reserve' }] },
        user('Hi'),
      ],
    },
    'without `tool_result` blocks immediately after: c',
  ],
  [
    GEMINI,
    { contents: [{ role: 'model', parts: [{ functionCall: { name: 'reserve' } }] }] },
    'number of function response parts',
  ],
] as const)(
  '%s rejects a tool call with no result, and the report has the cause',
  async ([to, body, words]) => {
    const rig = await standIns();
    expect(await rig.post(...to, { model: 'm', ...body })).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(words) } },
    });
    expect(rig.problems).toEqual([expect.stringContaining('a call of reserve with no result after it')]);
  },
);

test('a result with no call is rejected, and the role function and custom tool calls are not', async () => {
  const rig = await standIns(ECHO);
  const result = { role: 'tool', tool_call_id: 'c', content: 'done' };
  const custom = {
    role: 'assistant',
    tool_calls: [{ id: 'c', type: 'custom', custom: { name: 'sql', input: 'x' } }],
  };
  const statusOf = async (...messages: object[]) =>
    (await rig.post(...CHAT, { model: 'm', messages })).status;
  expect(await statusOf(custom, result, { role: 'function', name: 'old', content: '1' })).toBe(200);
  expect(await statusOf(result)).toBe(400);
});

test("a reply fits response_format, and words in place of a required tool call are the scenario's error", async () => {
  const rig = await standIns(ECHO);
  rig.deduper.callerHasBegun = true;
  const messages = [user('Hi'), { role: 'assistant', content: 'Hello' }, user('two')];
  const schema = {
    properties: { reply: { type: 'string' }, mood: { type: 'string' }, done: { type: 'boolean' } },
  };
  const response_format = { type: 'json_schema', json_schema: { schema } };
  expect((await rig.post(...CHAT, { model: 'm', messages, response_format })).body).toMatchObject({
    choices: [{ message: { content: '{"reply":"You said two.","mood":"","done":false}' } }],
  });
  await rig.post(...CHAT, {
    model: 'm',
    messages,
    tools: [{ function: { name: 'reserve' } }],
    tool_choice: 'required',
  });
  expect(rig.problems).toEqual([expect.stringContaining('give this turn a rule that calls reserve')]);
});

test("where prompts travel as the user's, only the caller's words count as a turn", async () => {
  const rig = await standIns(ECHO);
  rig.transcribed('I need two tickets');
  const texts = [
    'I need two tickets',
    '.',
    '<instructions>\nI need two tickets\n</instructions>',
    'I want you to ask if they need help.',
  ];
  await rig.post(...GEMINI, { contents: texts.map((text) => ({ role: 'user', parts: [{ text }] })) });
  expect(rig.events('turn_committed')).toMatchObject([{ transcript: 'I need two tickets' }]);
});

test('the Responses socket ends a cancelled response at once, and says when it has lost the one before', async () => {
  const rig = await withNoSocket({ llm: { think: '5s', otherwise: 'Late.' } });
  const { send, sent } = rig.open(responseSocket);
  send({ type: 'response.create', model: 'm', input: 'Hello' });
  await rig.wait(100);
  send({ type: 'response.cancel' });
  send({ type: 'response.create', model: 'm', input: 'Hello', previous_response_id: 'resp_gone' });
  await rig.wait(6000);
  expect(sent.slice(2)).toMatchObject([
    { type: 'response.incomplete', atMs: 100 },
    { type: 'error', error: { code: 'previous_response_not_found' } },
  ]);
  expect(rig.problems).toEqual([]);
});

test("OpenAI's chat answers after llm.think of virtual time", async () => {
  const { clock, backing } = await withNoSocket({ llm: { ...ECHO.llm, think: '8s' } });
  const body = Buffer.from(JSON.stringify({ model: 'any', messages: [user('hello')] }));
  const ended: unknown[] = [];
  const end = (json: string) => ended.push(toMs(clock.now()), JSON.parse(json));
  const request = { body, query: new URLSearchParams(), signal: new AbortController().signal };
  await clock.runUntil(
    Promise.resolve(chatCompletions(request, { writeHead() {}, write() {}, end }, backing)),
    fromMs(9000),
  );
  expect(ended).toMatchObject([8000, { choices: [{ message: { content: 'You said hello.' } }] }]);
});
