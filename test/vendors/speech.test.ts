import { expect, test } from 'vitest';
import { ttsSocket } from '../../src/vendors/cartesia/tts.ts';
import { fluxSpeak } from '../../src/vendors/deepgram/flux-speak.ts';
import { speakSocket } from '../../src/vendors/deepgram/speak.ts';
import { multiStreamInput } from '../../src/vendors/elevenlabs/stream-input.ts';
import { type Sent, withNoSocket } from './virtual-rig.ts';

const cartesia = (context_id: string, transcript: string, fields: object = {}) => ({
  model_id: 'sonic-3',
  voice: { mode: 'id', id: 'v' },
  output_format: { container: 'raw', encoding: 'pcm_s16le', sample_rate: 8000 },
  add_timestamps: true,
  continue: true,
  context_id,
  transcript,
  ...fields,
});
const timesIn = (sent: Sent[]) =>
  sent.flatMap(
    ({ word_timestamps }) => (word_timestamps as { words: string[]; start: number[] } | undefined) ?? [],
  );

test("Cartesia speaks whole sentences, holds the rest for max_buffer_delay_ms, and times words from the context's start", async () => {
  const rig = await withNoSocket();
  const { send, sent } = rig.open(ttsSocket);
  for (const token of ['Hel', 'lo <break time="1s" />there. Good', 'bye'])
    send(cartesia('a', token, { max_buffer_delay_ms: 500 }));
  await rig.wait(400);
  expect(timesIn(sent).map(({ words }) => words)).toEqual([['Hello', 'there.']]);
  const bytes = sent.reduce((sum, { data = '' }) => sum + Buffer.from(data as string, 'base64').length, 0);
  await rig.wait(200);
  expect(timesIn(sent)[1]).toMatchObject({ words: ['Goodbye'], start: [expect.closeTo(bytes / 16_000, 2)] });
});

test('a cancelled context sends nothing more, and another goes on', async () => {
  const rig = await withNoSocket({ tts: { latency: '200ms' } });
  const { send, sent } = rig.open(ttsSocket);
  for (const id of ['a', 'b']) send(cartesia(id, 'Goodbye', { continue: false }));
  send({ context_id: 'a', cancel: true });
  await rig.wait(300);
  expect(new Set(sent.map(({ context_id }) => context_id))).toEqual(new Set(['b']));
  expect(sent.at(-1)).toMatchObject({ type: 'done', atMs: 200 });
});

test.for([
  [{ voice: { mode: 'id', id: null } }, 'voice: it needs an id'],
  [{ output_format: { container: 'raw', encoding: 'pcm_s16le', sample_rate: 11_025 } }, 'sample_rate'],
] as const)('Cartesia rejects %j', async ([fields, problem]) => {
  const { send } = (await withNoSocket()).open(ttsSocket);
  expect(() => send(cartesia('a', 'Hello', fields))).toThrow(problem);
});

test('ElevenLabs holds a short text until it is flushed, and closes an idle socket', async () => {
  const rig = await withNoSocket();
  const { send, sent } = rig.open(multiStreamInput, 'voice=v&output_format=pcm_16000');
  send({ context_id: 'a', text: 'Goodbye ' });
  await rig.wait(1000);
  expect(sent).toEqual([]);
  send({ context_id: 'a', flush: true });
  await rig.wait(20_100);
  expect(sent[0]).toMatchObject({ contextId: 'a', alignment: { chars: 'Goodbye '.split('') } });
  expect(sent.slice(-2)).toMatchObject([{ error: 'input_timeout_exceeded' }, { code: 1008, atMs: 21_000 }]);
  expect(rig.warnings).toEqual([expect.stringContaining('20 seconds')]);
});

test.for([
  ['Clear', speakSocket, ['Metadata', 'Cleared']],
  ['Interrupt', fluxSpeak, ['Connected', 'SpeechInterrupted']],
] as const)("Deepgram's %s drops what has not been sent", async ([stop, protocol, expected]) => {
  const rig = await withNoSocket({ tts: { latency: '200ms' } });
  const { send, sent } = rig.open(protocol);
  for (const message of [{ type: 'Speak', text: 'Goodbye.' }, { type: stop }]) send(message);
  await rig.wait(300);
  expect(sent.map(({ type }) => type)).toEqual(expected);
});

test("a voice that fails on cue is each vendor's server error, and no problem of the agent's", async () => {
  const rig = await withNoSocket({ tts: { fault: 'fails' } });
  const sockets = [rig.open(ttsSocket), rig.open(multiStreamInput, 'voice=v'), rig.open(speakSocket)];
  sockets[0]!.send(cartesia('a', 'Goodbye.'));
  sockets[1]!.send({ context_id: 'a', text: 'Goodbye.', flush: true });
  sockets[2]!.send({ type: 'Speak', text: 'Goodbye.' });
  await rig.wait(100);
  expect(sockets.map(({ sent }) => sent.at(-1))).toMatchObject([
    { type: 'error', status_code: 500 },
    { error: 'internal_error' },
    { type: 'closed', code: 1011 },
  ]);
  expect(rig.problems).toEqual([]);
});
