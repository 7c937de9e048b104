import { expect, test } from 'vitest';
import { finalsOf, ms, rig, TICKETS } from './rig.ts';

test.for([
  ['split', ['I need fifteen', 'tickets for Tuesday.']],
  ['duplicate', [TICKETS, TICKETS]],
  ['cumulative', ['I need fifteen', TICKETS]],
  ['empty', ['']],
  ['missing', []],
] as const)('%s finals on one line leave the next line alone', async ([finals, wanted]) => {
  const call = await rig();
  await call.say({ say: TICKETS, stt: { finals } });
  expect(call.texts('interim').at(-1)).toMatch(/Tuesday\.$/);
  await call.say({ say: 'Yes' });
  expect(call.texts()).toEqual([...wanted, 'Yes']);
  expect(call.notes('recogniser_fault')).toMatchObject([{ turn: 1, fault: finals }]);
});

test('a line can opt out of a fault that all lines have', async () => {
  expect(await finalsOf({ say: 'Yes' }, { finals: 'duplicate' })).toEqual(['Yes', 'Yes']);
  expect(await finalsOf({ say: 'Yes', stt: { finals: 'normal' } }, { finals: 'duplicate' })).toEqual(['Yes']);
});

test('late delivers the head on time and holds back the tail', async () => {
  const call = await rig();
  const { words } = await call.say({ say: TICKETS, stt: { late: '900ms' } });
  expect(call.finals()).toMatchObject([
    { text: 'I need fifteen tickets', at: words[3]!.end + ms(250) },
    { text: 'for Tuesday.', at: words[5]!.end + ms(250 + 900) },
  ]);
});

test('a stall sends nothing, and holds up the next line too', async () => {
  const call = await rig();
  const { words } = await call.say({ say: TICKETS, stt: { stall: '5s' } });
  await call.say({ say: 'Yes' });
  const at = words[5]!.end + ms(5250);
  expect(call.events).toMatchObject([
    { kind: 'final', text: TICKETS, at },
    { kind: 'interim', text: 'Yes', at },
    { kind: 'final', text: 'Yes', at },
  ]);
});

test('revised interims are wrong about their newest word, and the final is right', async () => {
  const call = await rig({ interims: 'revised' });
  await call.say({ say: 'need fifteen tickets' });
  expect(call.texts('interim')).toEqual(['ne', 'need fifty', 'need fifteen tick']);
  expect(call.texts()).toEqual(['need fifteen tickets']);
});

test('after a disconnect only a new stream hears anything', async () => {
  const call = await rig();
  await call.say({ say: TICKETS, stt: { disconnect: true } });
  expect(call.events).toEqual([{ kind: 'disconnected', at: 0 }]);
  expect(call.trace.entries).toContainEqual(
    expect.objectContaining({ event: expect.objectContaining({ event: 'error', source: 'stt' }) }),
  );
  call.stream = call.open();
  await call.say({ say: 'Yes' });
  expect(call.texts()).toEqual(['Yes']);
});

test('an agent that reconnects at once loses nothing', async () => {
  const call = await rig({ disconnect: true });
  call.stream = call.recogniser.open(() => (call.stream = call.open()));
  await call.say({ say: TICKETS });
  expect(call.texts()).toEqual([TICKETS]);
});

test('a phantom is a final that holds no words', async () => {
  const call = await rig();
  call.phantom(1, 'Thank you.');
  await call.silence(20);
  expect(call.texts()).toEqual(['Thank you.']);
  expect(call.notes('final_holds')).toEqual([{ note: 'final_holds', words: [] }]);
});
