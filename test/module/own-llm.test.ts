import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { logText, outcomesOf, project, replier, serve, suiteOf } from './rig.ts';

const KEY = 'sk-test-0123456789abcdef';
const NUMBERS = ['one', 'two', 'three', 'four'];

/** Streams a different reply each time, as a real model does. */
const server = await serve((request, response) => {
  if (request.method === 'GET') return void response.end('{"data":[]}');
  response.setHeader('content-type', 'text/event-stream').setHeader('set-cookie', 'session=crumb');
  const chunk = (content: string) =>
    `data: ${JSON.stringify({ id: 'a', choices: [{ delta: { content } }] })}\n\n`;
  response.write(chunk('Reply '));
  setTimeout(() => response.end(`${chunk(NUMBERS.shift()!)}data: [DONE]\n\n`), 30);
});

const SETTINGS = { llm: 'own', llm_latency: '640ms', first_speaker: 'caller' };

const livekit = project({
  'agent.ts': `import { voice } from '@livekit/agents';
    import { LLM } from '@livekit/agents-plugin-openai';
    import { livekitAgent } from 'audiosim/livekit';
    export default livekitAgent(({ stt, tts, vad }) => ({
      session: new voice.AgentSession({ stt, tts, vad, llm: new LLM({ baseURL: '${server.url}/v1' }) }),
      agent: new voice.Agent({ instructions: 'Today is ' + new Date() }),
    }));`,
  'suite.json': {
    ...SETTINGS,
    agent: { module: 'agent.ts' },
    scenarios: [
      { label: 'kept first', turns: [{ say: 'Hello there' }] },
      { label: 'kept second', turns: [{ say: 'Hello there' }] },
      { label: 'new', turns: [{ say: 'Hello again' }] },
    ],
  },
});
symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(livekit, 'node_modules'));

const ASK = `const from = Date.now();
  await fetch('${server.url}/v1/chat/completions?sig=query-secret', {
    method: 'POST',
    headers: { authorization: process.env.OPENAI_API_KEY },
    body: JSON.stringify({ prompt: text + ' ' + process.env.OPENAI_API_KEY, api_key: 'body-secret' }),
  });
  console.log('took', Date.now() - from);`;
const plain = project(suiteOf({ 'plain.ts': replier(ASK) }, SETTINGS));

type Outcomes = Awaited<ReturnType<typeof outcomesOf>>;
let live: Outcomes, recorded: Outcomes, replayed: Outcomes;

beforeAll(async () => {
  vi.stubEnv('OPENAI_API_KEY', KEY);
  recorded = await outcomesOf(livekit, { record: true, filter: 'kept' });
  live = await outcomesOf(plain);
  await outcomesOf(plain, { record: true });
  server.close();
  vi.stubEnv('OPENAI_API_KEY', undefined);
  replayed = await outcomesOf(livekit);
});

test('with nothing recorded the real model answers, in the declared time, and the log says so', () => {
  expect(logText(live.plain!)).toMatch(/the real model answers.*\ntook 640$/);
});

test("LiveKit's OpenAI plugin replays each case's own replies byte for byte, with the server off and no key", () => {
  const kept = (outcomes: Outcomes) => [outcomes['kept first']!.result, outcomes['kept second']!.result];
  expect(kept(replayed).map(({ turns }) => turns[0]!.reply_played)).toEqual(['Reply one', 'Reply two']);
  expect(JSON.stringify(kept(replayed))).toBe(JSON.stringify(kept(recorded)));
});

test('a recording can be read, and holds no key, header or query', () => {
  const folder = join(plain, 'suite.replies');
  const text = readFileSync(join(folder, readdirSync(folder)[0]!), 'utf8');
  expect(text).toContain('prompt: Hello [OPENAI_API_KEY]');
  expect(text).toMatch(/^ +data: \[DONE]$/m);
  for (const secret of [KEY, 'query-secret', 'body-secret', 'crumb']) expect(text).not.toContain(secret);
});

test('a request that was never recorded shows what differs and how to record it', () => {
  expect(replayed.new!.result.error).toEqual({
    class: 'config',
    message: [
      'suite.replies  has no reply to this request to /v1/chat/completions.',
      'The nearest recorded request differs at body.messages[1].content',
      '  recorded  "Hello there"',
      '  now       "Hello again"',
      'Record it with: audiosim run suite.json --record',
    ].join('\n'),
  });
});
