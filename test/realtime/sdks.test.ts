import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { concat, toBytes } from '../../src/pcm/frames.ts';
import { resample } from '../../src/pcm/resample.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { HOSTS } from '../../src/vendors/hosts.ts';
import { redirectVariables } from '../../src/vendors/redirect/variables.ts';
import { folderWith } from '../support/cli.ts';
import { needsTime } from '../support/needs.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { standIns } from '../vendors/rig.ts';
import { call, OFFLINE } from '../wire/rig.ts';
import { BARGE_IN, RULES } from './bridges.ts';

const client = (name: string) => join(import.meta.dirname, 'clients', name);

describe("the vendor's SDK for Python", { timeout: 60_000 }, () => {
  needsPython();

  test.for(['openai', 'gemini'])(
    'holds a conversation with %s, in messages of its own types',
    async (api) => {
      const rig = await standIns({ llm: { rules: RULES, think: 0, otherwise: '', greeting: 'Hello.' } });
      const file = join(folderWith({}), 'line.pcm');
      writeFileSync(file, toBytes(resample(concat([rig.say(), new Int16Array(16_000)]), 16_000, 24_000)));
      const env = { PYTHONDONTWRITEBYTECODE: '1', ...redirectVariables(rig.port, HOSTS.google, OFFLINE) };
      const { stdout } = await promisify(execFile)(
        PYTHON,
        [client('official.py'), api, String(rig.port), file],
        { env },
      );
      const seen = JSON.parse(stdout) as { bytes: number; kinds?: string[] };
      expect(seen).toMatchObject({
        heard: 'I need fifteen tickets',
        arguments: { count: 15 },
        said: 'Reference A7.',
      });
      // Two bytes a sample at 24 kHz, with 120 ms of silence at the end.
      const spoken = speak(['Reference A7.'], { voice: 'slt' }).pcm.length;
      expect(Math.abs(seen.bytes - (spoken + 1920) * 3)).toBeLessThan(10);
      expect(rig.problems).toEqual([]);
      const rarer = [
        'error',
        'conversation.item.truncated',
        'conversation.item.retrieved',
        'response.output_text.done',
      ];
      if (api === 'openai') expect(seen.kinds).toEqual(expect.arrayContaining(rarer));
    },
  );
});

describe("over twilio, a bridge on OpenAI's SDK for Node", { timeout: 60_000 }, () => {
  needsTime();

  test.concurrent.for([
    ['truncates', []],
    ['forgets', ['truncation']],
  ] as const)('that %s fails with %j', async ([fault, causes]) => {
    const agent = {
      command: [process.execPath, client('bridge.js'), '{port}', fault],
      url: 'ws://127.0.0.1:{port}',
    };
    const scenario = { agent, first_speaker: 'caller', linger: 0, llm: { rules: RULES }, turns: BARGE_IN };
    const { error, log, checks, turns } = await call('twilio', scenario);
    expect(error, log).toBeNull();
    expect(checks.flatMap(({ status, cause }) => (status === 'failed' ? [cause] : []))).toEqual(causes);
    expect(turns.map(({ heard }) => heard)).toEqual([['Tell me a story'], ['Please stop now']]);
  });
});
