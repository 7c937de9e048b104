import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { casesOf } from '../support/play.ts';
import { WORKER } from './rig.ts';

const turns = [{ say: 'Hello' }];
const load = (scenario: object) => () => casesOf({ turns, ...scenario }, { transport: 'livekit' });

test.for([
  ['{ tools: null }', { ...WORKER, tools: { reserve: { returns: 1 } } }],
  ['{ endpointing: null }', { ...WORKER, endpointing: { min_delay: '1s' } }],
  ['{ now: null }', { ...WORKER, now: '2026-06-12T09:00:00Z' }],
  ['{ expect: { state: null } }', { ...WORKER, expect: { state: { booked: true } } }],
  ['{ channel: { mislabel: null } }', { channel: { mislabel: { actual_hz: 8000, label_hz: 16_000 } } }],
  ['{ agent: { metadata: null } }', { agent: { metadata: 'x' } }],
] as const)(
  'what a room cannot honour is refused, and the override %s settles it',
  ([override, scenario]) => {
    expect(load(scenario)).toThrow(`transports: { livekit: ${override} }`);
    expect(load({ ...scenario, transports: { livekit: parse(override) as object } })).not.toThrow();
  },
);

test("a line cannot wait for a worker's words", () => {
  const waiting = [{ say: 'No', start: { after: { agent_says: 'fifty' } } }];
  expect(load({ ...WORKER, turns: waiting })).toThrow('use agent_speaking');
  expect(load({ turns: waiting })).not.toThrow();
});
