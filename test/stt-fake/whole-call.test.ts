import { expect, test } from 'vitest';
import { play } from '../support/play.ts';

const say = 'I need fifteen tickets for Tuesday';

test.for([
  ['900ms', ['I need fifteen tickets', 'for Tuesday']],
  ['100ms', [say]],
] as const)('a tail that is %s late is committed as %j', async ([late, heard]) => {
  const { turns } = await play({ endpointing: { min_delay: '500ms' }, turns: [{ say, stt: { late } }] });
  expect(turns[0]!.heard).toEqual(heard);
});

test.for([
  ['clipped', { late_attach: '500ms' }],
  ['loss', { loss: { rate: 1 } }],
  ['noise', { noise: { snr_db: -10 } }],
  ['rate', { mislabel: { actual_hz: 8000, label_hz: 16_000 } }],
] as const)('words that the line takes have the cause %s', async ([cause, channel]) => {
  const { turns } = await play({ first_speaker: 'caller', timeout: '2s', channel, turns: [{ say }] });
  expect(new Set(turns[0]!.edits.map((edit) => edit.cause))).toEqual(new Set([cause]));
});
