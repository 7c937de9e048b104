import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { beforeAll, expect, test, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { logText, outcomesOf, project, replier, serve } from './rig.ts';

const KEY = 'sk-test-0123456789abcdef';
let requests = 0;

/** Streams a different reply each time, as a real model does. */
const server = await serve((request, response) => {
  void json(request).then(() => {
    response.setHeader('content-type', 'text/event-stream').setHeader('set-cookie', 'session=crumb');
    const chunk = (content: string) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;
    response.write(chunk('Reply '));
    const number = ['one', 'two', 'three', 'four'][requests++]!;
    setTimeout(() => response.end(`${chunk(number)}data: [DONE]\n\n`), 30);
  });
});

const dir = project({
  'agent.ts': replier(
    `const from = Date.now();
    const messages = [{ role: 'user', content: text }];
    const stream = await client.chat.completions.create({ model: 'any', messages, stream: true });
    let reply = '';
    for await (const chunk of stream) reply += chunk.choices[0].delta.content;
    console.log('took', Date.now() - from);
    return reply;`,
    `import OpenAI from 'openai';
    const client = new OpenAI({ baseURL: '${server.url}/v1', defaultQuery: { sig: 'query-secret' } });`,
  ),
  'suite.json': {
    agent: { module: 'agent.ts' },
    llm: 'own',
    llm_latency: '640ms',
    first_speaker: 'caller',
    scenarios: ['first', 'second'].map((label) => ({ label, turns: [{ say: 'Hello there' }] })),
  },
});
symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'));

type Outcomes = Awaited<ReturnType<typeof outcomesOf>>;
let live: Outcomes, recorded: Outcomes, replayed: Outcomes;

beforeAll(async () => {
  vi.stubEnv('OPENAI_API_KEY', KEY);
  live = await outcomesOf(dir, { filter: 'first' });
  recorded = await outcomesOf(dir, { record: true, workers: 2 });
  server.close();
  vi.stubEnv('OPENAI_API_KEY', undefined);
  replayed = await outcomesOf(dir);
});

test('with nothing recorded the real model answers, in the declared time, and the log says so', () => {
  expect(live.first!.result.turns[0]!.reply).toBe('Reply one');
  expect(logText(live.first!)).toMatch(/the real model answers.*\ntook 640$/);
});

test('each case replays its own replies byte for byte, with the server off and no key', () => {
  const replies = Object.values(replayed).map(({ result }) => result.turns[0]!.reply!);
  expect(replies.sort()).toEqual(['Reply three', 'Reply two']);
  expect(JSON.stringify(replayed)).toBe(JSON.stringify(recorded));
});

test('a recording can be read, and holds no key, header or query', () => {
  const folder = join(dir, 'suite.replies');
  const text = readFileSync(join(folder, readdirSync(folder)[0]!), 'utf8');
  expect(text).toContain('content: Hello there');
  expect(text).toMatch(/^ +data: \[DONE]$/m);
  for (const secret of [KEY, 'query-secret', 'crumb']) expect(text).not.toContain(secret);
});

test('a request that was never recorded shows what differs and how to record it', async () => {
  const { first } = await outcomesOf(dir, { filter: 'first', set: ['turns.1.say=Hello again'] });
  expect(first!.result.error).toEqual({
    class: 'config',
    message: [
      'suite.replies  has no reply to this request to /v1/chat/completions.',
      'The nearest recorded request differs at body.messages[0].content',
      '  recorded  "Hello there"',
      '  now       "Hello again"',
      'Record it with: audiosim run suite.json --record',
    ].join('\n'),
  });
});
