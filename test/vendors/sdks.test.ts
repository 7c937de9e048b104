import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Listener } from '../../src/listening/listener.ts';
import { concat, fromBytes, RATE_HZ, toBytes } from '../../src/pcm/frames.ts';
import { tts } from '../../src/scenario/schema/tts.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { standInVariables } from '../../src/vendors/addresses.ts';
import { VENDORS } from '../../src/vendors/table.ts';
import { folderWith } from '../support/cli.ts';
import { needsPython, PYTHON } from '../support/python.ts';
import { OFFLINE } from '../wire/rig.ts';
import { standIns } from './rig.ts';

const TEXT = 'Your code is ready.';

needsPython();

function wordsHeardIn(pcm: Int16Array): number {
  const listener = new Listener();
  listener.expect(1, speak([TEXT], tts.parse({})));
  return [...listener.push(pcm), ...listener.flush()].filter(({ heard }) => heard).length;
}

test("each vendor's SDK gets its answers at the vendor's own address, in messages of the SDK's own types", async () => {
  const rig = await standIns({
    llm: {
      think: 0,
      rules: [
        {
          when: '{count:number} tickets',
          call: { name: 'reserve', args: { count: '{count}' } },
          say: 'Your code is {result.code}.',
        },
      ],
    },
    turns: [{ say: 'I need fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }] }],
  });
  rig.transcribed('fifty tickets');
  const folder = folderWith({});
  writeFileSync(join(folder, 'line.raw'), toBytes(concat([rig.say(), new Int16Array(RATE_HZ)])));
  const { OPENAI_BASE_URL: _ours, ...variables } = standInVariables(rig.port, VENDORS, OFFLINE);
  const { stdout } = await promisify(execFile)(
    PYTHON,
    [join(import.meta.dirname, 'clients/sdks.py'), folder],
    {
      env: { PYTHONDONTWRITEBYTECODE: '1', ...variables },
    },
  );

  const reserved = [{ count: 50 }, 'Your code is A7.'];
  expect(JSON.parse(stdout)).toEqual({
    openai_chat: reserved,
    openai_responses: reserved,
    openai_responses_streamed: reserved,
    openai_responses_socket: reserved,
    anthropic_messages: reserved,
    gemini_generate: reserved,
    // Two words of five are shared: 2 / sqrt(2 * 5).
    openai_lookups: [1536, 0.63, 0, false],
    cartesia_tts: TEXT,
    elevenlabs_tts: TEXT,
    deepgram_speak: ['Metadata', 'Flushed'],
    deepgram_flux_speak: ['Connected', 'SpeechStarted', 'Flushed', 'SpeechMetadata'],
    deepgram_listen: ['I need fifty tickets', 'I need fifty tickets'],
  });
  const voices = readdirSync(folder).filter((name) => name.endsWith('.pcm'));
  expect(voices).toHaveLength(11);
  for (const name of voices) expect(wordsHeardIn(fromBytes(readFileSync(join(folder, name)))), name).toBe(4);
  expect([...rig.problems, ...rig.warnings]).toEqual([expect.stringContaining('embedded several texts')]);
}, 180_000);
