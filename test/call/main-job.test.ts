import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtinAgent } from '../../src/agents/builtin/kind.ts';
import type { HostedAgent } from '../../src/contracts/agent.ts';
import { folderWith } from '../support/cli.ts';
import { needsPath, needsProgram } from '../support/needs.ts';
import { play } from '../support/play.ts';

const DATA = '/usr/share/pocketsphinx/test/data';

function humanClips() {
  return [
    ['librivox', 'transcription'],
    ['cards', 'cards.transcription'],
  ].flatMap(([folder, list]) =>
    [...readFileSync(join(DATA, folder!, list!), 'utf8').matchAll(/<s>(.*)<\/s> \((.*)\)/g)].map(
      ([, text, name]) => ({
        play: join(DATA, folder!, `${name}.wav`),
        text: text!.trim(),
      }),
    ),
  );
}

test.for([0, -25])('human speech at %i dB is heard as sent', async (gain_db, context) => {
  needsPath(context, DATA, 'pocketsphinx-testdata');
  const clips = humanClips();
  const { turns, checks } = await play({ caller: { gain_db }, turns: clips });
  expect(clips).toHaveLength(10);
  expect(turns.map((turn) => turn.heard.join(' '))).toEqual(clips.map((clip) => clip.text));
  expect(checks.filter(({ status }) => status !== 'passed')).toEqual([]);
});

/** The built-in agent behind a line that silences a stretch of the caller's audio. */
function behindHole(from: number, to: number): HostedAgent {
  return {
    start(line, call) {
      let position = 0;
      const onPacket: typeof line.onPacket = (listener) =>
        line.onPacket((packet) => {
          if (packet.kind !== 'audio') return listener(packet);
          const pcm = packet.pcm.map((sample, i) => (position + i >= from && position + i < to ? 0 : sample));
          position += pcm.length;
          listener({ ...packet, pcm });
        });
      return builtinAgent.start({ send: (packet) => line.send(packet), onPacket }, call);
    },
  };
}

test('words inside a silenced stretch vanish, and the others survive', async () => {
  const head = await play({ turns: [{ say: 'Please send the parcel' }] });
  const middle = await play({ turns: [{ say: 'not to my office' }] });
  const from = head.turns[0]!.timing.speech_end_ms! * 16 + 400;
  const to = from + middle.turns[0]!.timing.speech_end_ms! * 16 + 800;
  const { turns, status } = await play(
    {
      first_speaker: 'caller',
      turns: [{ say: 'Please send the parcel [pause 50ms] not to my office [pause 50ms] before Friday' }],
    },
    { agent: behindHole(from, to) },
  );
  expect(turns[0]!.heard.join(' ')).toBe('Please send the parcel before Friday');
  expect(status).toBe('failed');
});

test("a real recogniser understands the caller's channel of the WAV", async (context) => {
  needsProgram(context, 'pocketsphinx_continuous');
  needsProgram(context, 'sox');
  const lines = [
    'hello I would like to change my booking',
    'I need fifteen tickets for the evening show',
    'please send the money back to my account',
    'my number is four one five two two seven',
    'thank you very much that is all for today',
  ];
  const dir = folderWith();
  await play({ turns: lines.map((say) => ({ say })) }, { audioFile: join(dir, 'call.wav') });
  execFileSync('sox', ['-R', 'call.wav', 'caller.wav', 'remix', '1', 'dither'], { cwd: dir });
  const heard = execFileSync('pocketsphinx_continuous', ['-infile', 'caller.wav', '-logfn', 'log'], {
    cwd: dir,
    encoding: 'utf8',
  });
  const sent = lines.join(' ').toLowerCase().split(' ');
  expect(wordDistance(sent, heard.trim().split(/\s+/)) / sent.length).toBeLessThan(0.15);
});

function wordDistance(a: string[], b: string[]) {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const [i, word] of a.entries()) {
    const next = [i + 1];
    for (const [j, other] of b.entries())
      next.push(Math.min(row[j + 1]! + 1, next[j]! + 1, row[j]! + (word === other ? 0 : 1)));
    row = next;
  }
  return row.at(-1)!;
}

test('a pause in a recording splits the words where it lies', async () => {
  const { turns } = await play({
    turns: [{ play: 'fixtures/audio/hesitation.wav', text: 'my number is four one five two two seven' }],
  });
  expect(turns[0]!.heard).toEqual(['my number is four one five', 'two two seven']);
});

test('twenty calls on a bad line give the same bytes, and another seed gives others', async () => {
  const scenario = {
    channel: { noise: { kind: 'white', snr_db: 8 }, loss: { rate: 0.1 } },
    stt: { error_rate: 0.3 },
    turns: [{ say: 'I need fifteen tickets for Tuesday the thirteenth' }],
  };
  const runs = new Set<string>();
  for (let run = 0; run < 20; run++) runs.add(JSON.stringify(await play(scenario)));
  expect(runs.size).toBe(1);
  expect((await play(scenario, { seed: 1 })).turns).not.toEqual(JSON.parse([...runs][0]!).turns);
});

test('a secret and a path that the agent lets slip are not stored', async () => {
  process.env.AUDIOSIM_TEST_API_KEY = 'sk-not-a-real-key';
  const agent: HostedAgent = {
    start: () => Promise.reject(new Error(`sk-not-a-real-key was refused in ${process.cwd()}/agent.ts`)),
  };
  const { error } = await play({ turns: [{ say: 'Hello' }] }, { agent });
  delete process.env.AUDIOSIM_TEST_API_KEY;
  expect(error).toEqual({
    class: 'agent',
    message: 'the agent crashed: [AUDIOSIM_TEST_API_KEY] was refused in agent.ts',
  });
});

test('a line of level vowels that ends in a hiss is not taken for noise', async () => {
  const { turns } = await play({
    turns: [{ say: 'Book it anyway my email is [pause 400ms] dana at example dot com' }],
  });
  expect(turns[0]!.heard).toEqual(['Book it anyway my email is dana at example dot com']);
});
