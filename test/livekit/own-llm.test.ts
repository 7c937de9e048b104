import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadCheckedCases } from '../../src/call/load.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { folderWith } from '../support/cli.ts';
import { runAll } from './calls.ts';
import { workerFile } from './entry-rig.ts';
import { needsTime } from '../support/needs.ts';

needsTime();

const KEY = 'sk-test-0123456789abcdefghij';

const agentModule = (port: number) => `
import { llm as tools, voice } from '@livekit/agents';
import * as openai from '@livekit/agents-plugin-openai';
import { livekitAgent } from 'audiosim/livekit';

const hours = tools.tool({ name: 'hours', description: 'Opening hours.', execute: async () => 'nine' });

export default livekitAgent(({ stt, tts, llm, vad }) => ({
  session: new voice.AgentSession({
    stt, tts, vad,
    llm: llm ?? new openai.LLM({ model: 'gpt-4.1-mini', baseURL: 'http://127.0.0.1:${port}/v1' }),
    turnHandling: { turnDetection: 'vad' },
  }),
  agent: new voice.Agent({ instructions: 'Be brief.', tools: [hours] }),
}));`;

const entryFile = (port: number) =>
  workerFile({
    top: "import * as openai from '@livekit/agents-plugin-openai';",
    session: `llm: new openai.LLM({ baseURL: 'http://127.0.0.1:${port}/v1' }),
tools: [llm.tool({ name: 'hours', description: 'Opening hours.', execute: async () => 'nine' })]`,
  });

const scenario = (key: string, line: string) =>
  JSON.stringify({
    agent: { [key]: 'agent.ts' },
    llm: 'own',
    first_speaker: 'caller',
    turns: [{ say: line }],
  });

/** Streams chat completions as OpenAI does: first a tool call, then its result in words. */
async function startModel() {
  const server = createServer((request, response) => {
    if (request.method !== 'POST') return void response.end('{"data":[]}');
    void json(request).then((body) => {
      const last = (body as { messages: { role: string; content: string }[] }).messages.at(-1)!;
      const toolCall = {
        index: 0,
        id: 'call_a',
        type: 'function',
        function: { name: 'hours', arguments: '{}' },
      };
      const answers = last.role === 'tool';
      const deltas = answers
        ? [{ content: 'We open ' }, { content: `at ${JSON.parse(last.content)}.` }]
        : [{ tool_calls: [toolCall] }];
      const choices = [
        ...deltas.map((delta) => ({ delta })),
        { delta: {}, finish_reason: answers ? 'stop' : 'tool_calls' },
      ];
      response.setHeader('content-type', 'text/event-stream');
      for (const choice of choices)
        response.write(`data: ${JSON.stringify({ id: 'c1', choices: [{ index: 0, ...choice }] })}\n\n`);
      response.end('data: [DONE]\n\n');
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { port: (server.address() as AddressInfo).port, stop };
}

test.for([
  ['module', agentModule],
  ['entry', entryFile],
] as const)(
  'the OpenAI plugin of an agent.%s is recorded, then replayed with the server off and no key',
  async ([key, source]) => {
    const model = await startModel();
    const dir = folderWith({
      'package.json': '{}',
      'agent.ts': source(model.port),
      'hours.json': scenario(key, 'When do you open'),
    });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
    const load = (...set: string[]) =>
      loadCheckedCases([join(dir, 'hours.json')], { transport: 'loopback', set });
    onTestFinished(() => void vi.unstubAllEnvs());

    vi.stubEnv('OPENAI_API_KEY', KEY);
    const [recorded] = await runAll(load(), { record: true });
    expect(recorded!.result).toMatchObject({
      status: 'passed',
      turns: [{ reply_played: 'We open at nine.', tool_calls: [{ name: 'hours', result: 'nine' }] }],
    });
    expect(recorded!.result.session_events).toContainEqual(
      expect.objectContaining({ event: 'llm_text', text: 'We open at nine.' }),
    );
    const folder = join(dir, readdirSync(dir).find((name) => name.includes('replies'))!);
    expect(readFileSync(join(folder, readdirSync(folder)[0]!), 'utf8')).not.toContain(KEY);

    model.stop();
    vi.stubEnv('OPENAI_API_KEY', undefined);
    const [replayed, misheard] = await runAll([
      ...load(),
      ...load('stt.mishear=[{replace: open, with: close}]'),
    ]);
    expect(replayed!.result).toEqual(recorded!.result);
    expect(misheard!.result.error).toMatchObject({
      class: 'config',
      message: expect.stringContaining('--record'),
    });
  },
);
