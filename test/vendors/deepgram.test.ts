import { expect, test, vi } from 'vitest';
import { toBytes } from '../../src/pcm/frames.ts';
import { inferenceStt } from '../../src/vendors/livekit/stt.ts';
import { openSocket, standIns } from './rig.ts';
import { withNoSocket } from './virtual-rig.ts';

const LISTEN = '/v1/listen?encoding=linear16&sample_rate=16000';
const FINALIZE = JSON.stringify({ type: 'Finalize' });
const CLOSE = JSON.stringify({ type: 'CloseStream' });

function final(transcript: string, fields: object = {}) {
  return { type: 'Results', is_final: true, channel: { alternatives: [{ transcript }] }, ...fields };
}

test('audio cut at odd bytes is heard, misheard on cue, and followed by Metadata', async () => {
  const rig = await standIns({
    turns: [{ say: 'I need fifteen tickets', mishear: [{ replace: 'fifteen', with: 'fifty' }] }],
  });
  const { socket, received, closed } = await openSocket(
    `ws://${rig.host}${LISTEN}&model=nova-3&keyterm=a&keyterm=b&numerals=true`,
  );
  const bytes = toBytes(rig.say());
  for (let at = 0; at < bytes.length; at += 6401) socket.send(bytes.subarray(at, at + 6401));
  socket.send(CLOSE);
  expect(await closed).toBe(1000);
  expect(received).toMatchObject([
    final('I need fifty tickets', { speech_final: true }),
    { type: 'Metadata', duration: bytes.length / 32_000 },
  ]);
  expect(rig.events('vendor_called')).toMatchObject([
    { model: 'nova-3', keyterms: ['a', 'b'], options: { numerals: true } },
  ]);
});

test('audio labelled with the wrong rate loses its words, and Finalize is still answered', async () => {
  const rig = await standIns();
  const { socket, received } = await openSocket(`ws://${rig.host}${LISTEN.replace('16000', '8000')}`);
  socket.send(toBytes(rig.say()));
  socket.send(FINALIZE);
  await vi.waitFor(() => expect(received).toMatchObject([final('', { from_finalize: true })]), 20_000);
});

test('interims, speech events and the end of an utterance come when they are asked for', async () => {
  const rig = await standIns({ stt: { latency: '500ms' } });
  const { socket, received } = await openSocket(
    `ws://${rig.host}${LISTEN}&interim_results=true&vad_events=true&utterance_end_ms=100`,
  );
  socket.send(toBytes(rig.say()));
  await vi.waitFor(() => expect(received.at(-1)).toMatchObject({ type: 'UtteranceEnd' }), 20_000);
  expect(received.slice(0, 2)).toMatchObject([{ type: 'SpeechStarted' }, { is_final: false }]);
  expect(received.at(-2)).toMatchObject(final('I need fifteen tickets'));
});

test('a scripted disconnect closes the socket as a server error', async () => {
  const rig = await standIns({ turns: [{ say: 'Hello', stt: { disconnect: true } }] });
  const { closed } = await openSocket(`ws://${rig.host}${LISTEN}`);
  rig.say();
  expect(await closed).toBe(1011);
});

test.each([
  ['/v1/listen?encoding=opus', '{}', 'the agent sends opus: change its encoding, or write stt: own'],
  [LISTEN, '{"type":"Finalise"}', 'a malformed message: type'],
  ['/livekit/v1/stt', '{"type":"input_audio","audio":""}', 'audio before session.create'],
  ['/livekit/v1/tts', 'hello', 'a message that is not JSON'],
])('%s refuses %s, and says why', async (path, message, problem) => {
  const rig = await standIns();
  const { socket, closed } = await openSocket(`ws://${rig.host}${path}`);
  socket.send(message);
  expect(await closed).toBe(1008);
  expect(rig.problems).toEqual([expect.stringContaining(problem)]);
});

test("LiveKit Inference confirms a change of the recogniser's settings", async () => {
  const { send, sent } = (await withNoSocket()).open(inferenceStt);
  send({ type: 'session.update', settings: { language: 'de' } });
  expect(sent).toMatchObject([{ type: 'session.updated' }]);
});
