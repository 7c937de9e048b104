import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { needsPython } from '../support/python.ts';
import { pipecatBot } from './pipecat-bot.ts';
import { livekitEntry } from './livekit-entry-rig.ts';
import { livekitProject, pipecatProject } from './rig.ts';

needsPython();
vi.setConfig({ testTimeout: 90_000, unstubEnvs: true });

const KEY = 'sk-only-for-this-test';

/** Speaks OpenAI's chat protocol: calls the tool, then answers. */
async function startModel() {
  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (request.method !== 'POST') return void response.end('{"data":[]}');
    const { messages } = JSON.parse(await text(request)) as { messages: { role: string }[] };
    const call = {
      index: 0,
      id: 'call_a',
      type: 'function',
      function: { name: 'reserve', arguments: '{"count":15}' },
    };
    const [delta, finish_reason] =
      messages.at(-1)!.role === 'tool'
        ? [{ content: 'They are yours.' }, 'stop']
        : [{ tool_calls: [call] }, 'tool_calls'];
    const chunk = (choice: object) =>
      `data: ${JSON.stringify({ id: 'c', model: 'm', choices: [{ index: 0, ...choice }] })}\n\n`;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk({ delta }));
    setTimeout(() => response.end(`${chunk({ delta: {}, finish_reason })}data: [DONE]\n\n`), 50);
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, stop };
}

test.for([
  [
    'LiveKit',
    (url: string) =>
      livekitProject({
        top: 'from livekit.plugins import openai',
        options: `llm=parts.llm or openai.LLM(base_url="${url}")`,
      }),
  ],
  [
    'A LiveKit entry',
    (url: string) =>
      livekitEntry({
        top: 'from livekit.plugins import openai',
        session: `llm=openai.LLM(base_url="${url}")`,
      }),
  ],
  [
    'Pipecat',
    (url: string) =>
      pipecatProject({
        top: 'from pipecat.services.openai.llm import OpenAILLMService',
        before: `llm = llm or OpenAILLMService(base_url="${url}")`,
      }),
  ],
  [
    'A Pipecat entry',
    (url: string) => pipecatBot({ 'OpenAILLMService()': `OpenAILLMService(base_url="${url}")` }),
  ],
] as const)(
  "%s's OpenAI client is recorded, then replayed with no server and no key",
  async ([, project]) => {
    const model = await startModel();
    const { dir, play } = project(model.url);
    const scenario = { llm: 'own', llm_latency: '700ms', turns: [{ say: 'I need fifteen tickets' }] };
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const recorded = await play(scenario, { record: true });
    expect(recorded.error).toBeNull();
    expect(recorded.turns[0]).toMatchObject({
      reply_played: 'They are yours.',
      tool_calls: [{ arguments: { count: 15 } }],
    });
    const at = (name: string) => recorded.session_events.find((event) => event.event === name)!.timestamp_ms;
    expect(at('llm_text') - at('tool_execution_completed')).toBe(700);

    model.stop();
    vi.stubEnv('OPENAI_API_KEY', undefined);
    expect((await play(scenario)).session_events).toEqual(recorded.session_events);
    const other = await play({ ...scenario, turns: [{ say: 'I need two tickets' }] });
    expect(other.error?.message).toContain('has no reply to this request');
    const files = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter(
      (file) => /replies.*\.\w+$/.test(file) && file.includes('/'),
    );
    expect(files.map((file) => readFileSync(join(dir, file), 'utf8').includes(KEY))).toEqual([false]);
  },
);
