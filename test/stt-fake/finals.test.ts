import { expect, test } from 'vitest';
import { concat } from '../../src/pcm/frames.ts';
import { resample } from '../../src/pcm/resample.ts';
import { send } from '../channel/rig.ts';
import { finalsOf, ms, PHONE, rig, TICKETS } from './rig.ts';

test.for([100, 250, 730])('a final comes exactly %i ms after its last word', async (latency) => {
  const call = await rig({ latency: `${latency}ms` });
  const { words } = await call.say({ say: PHONE });
  expect(call.finals()).toMatchObject([
    { text: 'My number is four one five', at: words[5]!.end + ms(latency), start: words[0]!.start },
    { text: 'two two seven', at: words[8]!.end + ms(latency), start: words[6]!.start, end: words[8]!.end },
  ]);
  expect(call.notes('final_holds')).toMatchObject([
    { words: [{ turn: 1, from: 0, to: 6 }] },
    { words: [{ turn: 1, from: 6, to: 9 }] },
  ]);
  expect(call.notes('recogniser_busy')).toMatchObject([1, 0, 1, 0].map((streams) => ({ streams })));
});

test('a pause shorter than the latency leaves one final', async () => {
  expect(await finalsOf({ say: PHONE, stt: { latency: '1s' } })).toEqual([
    'My number is four one five two two seven',
  ]);
});

test('each word brings an interim, and the trace has every transcript', async () => {
  const call = await rig();
  await call.say({ say: 'Two tickets please' });
  expect(call.texts('interim')).toEqual(['Two', 'Two tickets', 'Two tickets please']);
  const traced = call.trace.entries.flatMap((entry) => (entry.kind === 'event' ? [entry.event.event] : []));
  expect(traced).toEqual([...Array<string>(3).fill('transcript_interim'), 'transcript_final']);
});

test.for([
  [[0, 1], 'fifteen tickets for Tuesday.'],
  [[2], 'I need tickets for Tuesday.'],
  [[4, 5], 'I need fifteen tickets'],
  [[0, 1, 2, 3, 4, 5], ''],
] as const)('with words %j silenced, "%s" is left', async ([silenced, left]) => {
  expect(await finalsOf({ say: TICKETS }, {}, [...silenced])).toEqual(left ? [left] : []);
});

test('the words that arrived are delivered when frames stop for good', async () => {
  const call = await rig();
  const { pcm, words } = call.start({ say: TICKETS });
  await call.feed((await send({ codec: 'mulaw' }, pcm.subarray(0, words[3]!.end))).pcm);
  await call.clock.advance(call.clock.now() + ms(1000));
  expect(call.texts()).toEqual(['I need fifteen tickets']);
});

test('a whole line pushed at once at 8 kHz is delivered by the time flush resolves', async () => {
  const call = await rig();
  const { pcm } = call.start({ say: TICKETS });
  await call.clock.advance(pcm.length);
  call.stream.push(resample(pcm, 16_000, 8000), 8000);
  const seen = call.stream.flush().then(() => call.texts());
  expect(await call.clock.runUntil(seen, ms(260))).toBe(true);
  expect(await seen).toEqual([TICKETS]);
});

test('a stream that opens in a pause takes up the rest of the line', async () => {
  const call = await rig();
  const { pcm, words } = call.start({ say: PHONE });
  const cut = words[5]!.end + ms(500);
  await call.feed(pcm.subarray(0, cut));
  call.stream.close();
  call.stream = call.open();
  await call.feed(concat([pcm.subarray(cut), new Int16Array(ms(500))]));
  expect(call.texts()).toEqual(['My number is four one five', 'two two seven']);
  expect(call.notes('word_judged')).toMatchObject(words.map((_, index) => ({ index, heard: true })));
});

test('closing drops the final that was on its way', async () => {
  const call = await rig();
  await call.feed(call.start({ say: TICKETS }).pcm);
  call.stream.close();
  await call.silence(1000);
  expect(call.texts()).toEqual([]);
  expect(call.notes('recogniser_busy').at(-1)).toMatchObject({ streams: 0 });
});

test('a repeat is not taken for the line that never arrived', async () => {
  const call = await rig();
  await call.say({ say: 'Yes', mishear: 'Jess' }, [0]);
  await call.say({ say: 'Yes' });
  expect(call.texts()).toEqual(['Yes']);
});

test.for([
  [undefined, [1, 1]],
  [0.2, [1, 0.2]],
  [
    [0.1, 0.9],
    [0.1, 0.9],
  ],
] as const)('end_of_turn %j gives %j at the pause and the end', async ([stated, wanted]) => {
  const call = await rig();
  const seen: number[] = [];
  call.stream = call.recogniser.open(
    ({ kind }) => kind === 'final' && seen.push(call.recogniser.endOfTurn()),
  );
  await call.say({ say: PHONE, end_of_turn: typeof stated === 'object' ? [...stated] : stated });
  expect(seen).toEqual(wanted);
});

test.for(['pstn', 'mobile', 'voip'] as const)(
  'a line on the %s preset gives one whole final',
  async (preset) => {
    const call = await rig();
    const { pcm } = call.start({ say: TICKETS });
    const sent = concat([new Int16Array(ms(300)), pcm, new Int16Array(ms(1000))]);
    await call.feed((await send({ preset }, sent, { speech: pcm })).pcm);
    expect(call.texts()).toEqual([TICKETS]);
  },
);
