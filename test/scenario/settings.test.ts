import { expect, test } from 'vitest';
import { scenarioOf } from '../../src/scenario/case.ts';
import { loadCases, type Selection } from '../../src/scenario/load.ts';
import { readNow } from '../../src/scenario/now.ts';
import { folderWith } from '../support/cli.ts';

const SUITE = `
name: orders
seed: 7
endpointing: { min_delay: 1s, max_delay: 4s }
userdata: { plan: gold, refund: { id: 1 } }
tools: { reserve: { returns: { a: 1 } }, cancel: {} }
transports: { livekit: { endpointing: null } }
turns: [{ say: hi }]
scenarios:
  - label: near
    tags: [quick]
    endpointing: { min_delay: 2s, max_delay: null }
    userdata: { refund: null }
    tools: { reserve: { returns: { b: null } }, cancel: null }
    expect: { state: { refund: null } }
  - label: nearby
    matrix: { stt.latency: [100ms, 200ms], caller.voice: [rms, slt] }
`;

function load(options: Partial<Selection> = {}) {
  const cwd = folderWith({
    'scenarios/deep/a.yaml': SUITE,
    'scenarios/run.json': '{ "kind": "audiosim.run.v1" }',
  });
  return loadCases([], { cwd, transport: 'loopback', transports: ['loopback', 'livekit'], ...options });
}

test('the nearer setting wins key by key, and null removes one', () => {
  expect(load()[0]!.written.endpointing).toEqual({ min_delay: '2s' });
});

test("null in the user's own data is a value", () => {
  expect(scenarioOf(load()[0]!)).toMatchObject({
    userdata: { plan: 'gold', refund: null },
    expect: { state: { refund: null } },
    tools: { cancel: null },
  });
  expect(scenarioOf(load()[0]!).tools.reserve!.returns).toEqual({ b: null });
});

test("a transport's overrides apply on that transport alone, and --set beats them", () => {
  expect(scenarioOf(load({ transport: 'livekit' })[0]!).endpointing).toEqual({});
  const set = ['endpointing.max_delay=5s'];
  expect(scenarioOf(load({ transport: 'livekit', set })[0]!).endpointing).toEqual({ max_delay: 80_000 });
});

test('a matrix makes one case for each combination', () => {
  expect(load({ filter: 'NEARBY' }).map(({ id }) => id)).toEqual([
    'orders/nearby [stt.latency=100ms, caller.voice=rms]',
    'orders/nearby [stt.latency=100ms, caller.voice=slt]',
    'orders/nearby [stt.latency=200ms, caller.voice=rms]',
    'orders/nearby [stt.latency=200ms, caller.voice=slt]',
  ]);
  expect(load({ filter: 'nearby', set: ['caller.voice=awb'] })).toHaveLength(2);
});

test('a whole id selects that case alone, and a tag its cases', () => {
  expect(load({ filter: 'orders/near' }).map(({ label }) => label)).toEqual(['near']);
  expect(load({ tags: ['quick', 'other'] }).map(({ label }) => label)).toEqual(['near']);
  expect(() => load({ tags: ['slow'] })).toThrow('no case matches --tag slow');
});

test("--seed beats the file's", () => {
  expect([load()[0]!.seed, load({ seed: 0 })[0]!.seed]).toEqual([7, 0]);
});

test('a path given to --set is relative to the working directory', () => {
  expect(load({ set: ['agent.module=./bot.ts'] })[0]!.written.agent).toEqual({ module: '../../bot.ts' });
});

test('--set reaches into a turn, and keeps a sentence whole', () => {
  expect(scenarioOf(load({ set: ['turns.1.say=Time: 0042'] })[0]!).turns[0]!.say).toBe('Time: 0042');
});

test.each([
  ['2026-06-12T09:00:00Z', 'Asia/Tokyo', '2026-06-12T09:00:00.000Z'],
  ['2026-06-12 09:00', 'America/New_York', '2026-06-12T13:00:00.000Z'],
  ['2026-01-12', 'Asia/Kolkata', '2026-01-11T18:30:00.000Z'],
])('now: %s in %s is %s', (written, zone, instant) => {
  expect(readNow(written, zone)?.toISOString()).toBe(instant);
});
