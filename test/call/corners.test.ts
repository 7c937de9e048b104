import { expect, test } from 'vitest';
import { defineAgent } from '../../src/agents/define.ts';
import { describeTiming } from '../../src/report/wording/turn.ts';
import { play } from '../support/play.ts';

test('a reply can be held to have no Markdown', async () => {
  const turns = [{ say: 'hello', expect: { reply: { not_contains: '**' } } }];
  expect((await play({ llm: { otherwise: 'It is **free**.' }, turns })).status).toBe('failed');
  expect((await play({ llm: { otherwise: 'It is free.' }, turns })).status).toBe('passed');
});

test('the caller waits for the reply that a line expects, even if the line makes no turn', async () => {
  const expected = { turns: 0, reply: { contains: 'did not catch that' } };
  expect((await play({ turns: [{ say: 'hello', mishear: '', expect: expected }] })).status).toBe('passed');
});

test('a short timeout does not make a greeting compulsory', async () => {
  const agent = defineAgent(() => {});
  const { checks } = await play({ timeout: '1s', turns: [{ silence: '20ms' }] }, { agent });
  expect(checks.map(({ name }) => name)).not.toContain('start');
});

test('a Map or a Set in the state is graded by what it holds', async () => {
  const agent = defineAgent(() => ({
    state: () => ({ booked: new Map([['monday', 'Ada']]), paid: new Set([7]) }),
  }));
  const { state, status } = await play(
    { first_speaker: 'caller', turns: [{ hangup: true }], expect: { state: { booked: { monday: null } } } },
    { agent },
  );
  expect(state).toEqual({ booked: { monday: 'Ada' }, paid: [7] });
  expect(status).toBe('failed');
});

test('a turn that waited on the turn detector says so without a check on its time', async () => {
  const { turns } = await play({
    endpointing: { turn_detector: 'scripted' },
    turns: [
      { say: 'hello', end_of_turn: 0.1 },
      { say: 'hello', end_of_turn: 0.9 },
    ],
  });
  expect(turns.map((turn) => describeTiming(turn).join().includes('turn detector'))).toEqual([true, false]);
});
