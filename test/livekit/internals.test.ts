import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { llm, voice } from '@livekit/agents';
import { expect, test } from 'vitest';
import { namesIn } from '../../src/agents/livekit/internals.ts';
import { Rig } from '../../src/agents/livekit/rig.ts';
import { loadSdk, type Sdk } from '../../src/agents/livekit/sdk.ts';
import { runCase } from '../../src/call/run-case.ts';
import type { HostedCall } from '../../src/contracts/agent.ts';
import { PACKAGE_ROOT } from '../../src/files/package.ts';
import { folderWith } from '../support/cli.ts';
import { casesOf } from '../support/play.ts';

const SDK = 'node_modules/@livekit/agents';
const ADAPTER = join(PACKAGE_ROOT, 'src/agents/livekit');
const NAMES = namesIn('1.9.0');
const real = (file: string) => readFileSync(join(PACKAGE_ROOT, file), 'utf8');
const fileOf = (place: string) => `${SDK}/dist/${place.split('#')[0]}.js`;

test('an SDK that renames any listed name is refused as it loads', async () => {
  const files = [`${SDK}/package.json`, `${SDK}/dist/index.cjs`, ...NAMES.map(({ place }) => fileOf(place))];
  const dir = folderWith(Object.fromEntries(files.map((file) => [file, real(file)])));
  expect(NAMES.map(({ name }) => name)).toContain('_updateActivity');
  for (const [index, { place, name }] of NAMES.entries()) {
    const file = fileOf(place);
    writeFileSync(join(dir, file), real(file).replaceAll(new RegExp(`(?<!\\w)${name}\\b`, 'g'), 'renamed'));
    // A folder's SDK is loaded once.
    await expect(loadSdk(join(dir, `project${index}`))).rejects.toThrow(
      new RegExp(`@livekit/agents 1\\..* has no ${name}\\).*audiosim's, not the agent's.*npm install`),
    );
    writeFileSync(join(dir, file), real(file));
  }
});

test('no other file of the adapter has a private name of the SDK', () => {
  const found = readdirSync(ADAPTER)
    .filter((file) => file !== 'internals.ts')
    .flatMap((file) => {
      const source = readFileSync(join(ADAPTER, file), 'utf8');
      return source.match(/(?:[.'"]|async |^ +)_[a-z]\w+|Symbol\.for\(|agents\/dist/gm) ?? [];
    });
  expect(found).toEqual([]);
});

test('a patch that two overlapping calls share stays until the last has ended', () => {
  const calls = [new AbortController(), new AbortController()];
  const shared = { execute: 'original' };
  for (const [index, { signal }] of calls.entries()) {
    new Rig({} as Sdk, { signal } as HostedCall).patch(shared, 'execute', `call ${index}`);
  }
  calls[0]!.abort();
  expect(shared.execute).toBe('call 1');
  calls[1]!.abort();
  expect(shared.execute).toBe('original');
});

test("the SDK's classes and the session are as they were after a call", async () => {
  const { livekitAgent } = await import('../../src/livekit.ts');
  const executors = await import(join(PACKAGE_ROOT, SDK, 'dist/voice/tool_executor.js'));
  const shared = () => [executors.ToolExecutor.prototype.execute, Reflect.get(llm.LLM.prototype, 'prewarm')];
  const before = shared();
  let during = before;
  let session: object = {};
  const agent = livekitAgent(({ stt, tts, llm: model, vad }) => ({
    session: (session = new voice.AgentSession({ stt, tts, llm: model, vad, turnDetection: 'vad' })),
    agent: new voice.Agent({ instructions: '' }),
    onStart() {
      during = shared();
      throw new Error('enough');
    },
  }));
  await runCase(casesOf({ turns: [{ say: 'Hello' }] })[0]!, { agent, clock: 'wall' });
  expect(during.filter((member) => before.includes(member))).toEqual([]);
  expect(shared()).toEqual(before);
  expect(Object.keys(session)).not.toContain('_updateActivity');
});
