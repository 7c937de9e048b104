import { expect, test } from 'vitest';
import { fromMs } from '../../src/clock/samples.ts';
import { fluxListen } from '../../src/vendors/deepgram/flux.ts';
import { deepgramListen } from '../../src/vendors/deepgram/listen.ts';
import { type Sent, withNoSocket } from './virtual-rig.ts';

const PAUSED = ['I need', { pause: fromMs(700) }, 'fifteen tickets'];
const line = (keys: object = {}) => ({
  turns: [{ say: 'I need [pause 700ms] fifteen tickets', ...keys }],
});
const LISTEN = 'encoding=linear16';
const FLUX = 'encoding=linear16&model=flux-general-en';

const textOf = (message: Sent) =>
  (message.channel as { alternatives: { transcript: string }[] }).alternatives[0]!.transcript;
const turnsIn = (sent: Sent[]) => sent.filter(({ event }) => event === 'EndOfTurn');

test.for([
  ['', ['I need', 'fifteen tickets']],
  ['&endpointing=500', ['I need', 'fifteen tickets']],
  ['&endpointing=900', ['I need fifteen tickets']],
  ['&endpointing=false', []],
] as const)(
  'across a pause of 700 ms, Deepgram with "%s" gives speech_final to %j',
  async ([option, expected]) => {
    const { say, sent } = (await withNoSocket(line())).open(deepgramListen, LISTEN + option);
    await say(PAUSED, 1500);
    expect(sent.filter(({ speech_final }) => speech_final).map(textOf)).toEqual(expected);
    expect(sent.map(textOf).join(' ')).toBe('I need fifteen tickets');
  },
);

test('UtteranceEnd waits for a gap of utterance_end_ms, and needs interim_results', async () => {
  const { say, sent } = (await withNoSocket(line())).open(
    deepgramListen,
    `${LISTEN}&utterance_end_ms=1000&interim_results=true`,
  );
  const ends = await say(PAUSED, 1500);
  const gaps = sent.filter(({ type }) => type === 'UtteranceEnd').map(({ atMs }) => atMs - ends.at(-1)!);
  expect(gaps).toEqual([expect.closeTo(1000, -2)]);

  const rig = await withNoSocket(line());
  const without = rig.open(deepgramListen, `${LISTEN}&utterance_end_ms=1000`);
  await without.say(PAUSED, 1500);
  expect(without.sent.map(({ type }) => type)).toEqual(['Results', 'Results']);
  expect(rig.warnings).toEqual([expect.stringContaining('without interim_results')]);
});

test('Deepgram closes a stream 10 s after its last audio or KeepAlive, and the call fails with that cause', async () => {
  const rig = await withNoSocket();
  const { say, send, sent } = rig.open(deepgramListen, LISTEN);
  await say(['Hello'], 0);
  await rig.wait(9000);
  send({ type: 'KeepAlive' });
  await rig.wait(9900);
  expect(rig.problems).toEqual([]);
  await rig.wait(200);
  expect(sent.at(-1)).toMatchObject({
    type: 'closed',
    code: 1011,
    reason: expect.stringContaining('net0001'),
  });
  expect(rig.problems).toEqual([expect.stringContaining('no audio and no KeepAlive for 10 s')]);
});

test.for([
  ['sounds finished', {}, '', ['I need', 'fifteen tickets']],
  ['sounds unfinished', { end_of_turn: [0.6, 1] }, '', ['I need fifteen tickets']],
  [
    'passes a lower threshold',
    { end_of_turn: [0.6, 1] },
    '&eot_threshold=0.5',
    ['I need', 'fifteen tickets'],
  ],
  ['outlasts the timeout', { end_of_turn: [0.6, 1] }, '&eot_timeout_ms=500', ['I need', 'fifteen tickets']],
  ['is misheard', { mishear: [{ replace: 'fifteen', with: 'fifty' }] }, '', ['I need', 'fifty tickets']],
  ['has its finals split', { end_of_turn: [0, 1], stt: { finals: 'split' } }, '', ['I need fifteen tickets']],
  ['loses its finals', { stt: { finals: 'missing' } }, '&eot_timeout_ms=1200', ['']],
] as const)("Flux's turns, where a line with a pause %s", async ([, keys, option, expected]) => {
  const { say, sent } = (await withNoSocket(line(keys))).open(fluxListen, FLUX + option);
  await say(PAUSED, 1500);
  expect(turnsIn(sent).map(({ transcript }) => transcript)).toEqual(expected);
});

test('Flux takes an eager end of turn back when the caller goes on', async () => {
  const rig = await withNoSocket(line({ end_of_turn: [0.6, 1] }));
  const { say, sent } = rig.open(fluxListen, `${FLUX}&eager_eot_threshold=0.5`);
  await say(PAUSED, 600);
  expect(sent.flatMap(({ event }) => (event && event !== 'Update' ? event : []))).toEqual([
    'StartOfTurn',
    'EagerEndOfTurn',
    'TurnResumed',
    'EagerEndOfTurn',
    'EndOfTurn',
  ]);
});
