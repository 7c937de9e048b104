import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Run } from '../../src/artifact/run.ts';
import { Shelf } from '../../src/artifact/shelf.ts';
import { mergeShards } from '../../src/suite/merge.ts';
import { runSuite } from '../../src/suite/run.ts';
import { takeShard } from '../../src/suite/shard.ts';
import { audiosim, folderWith } from '../support/cli.ts';
import { casesOf } from '../support/play.ts';
import { runHere } from './run-rig.ts';

const SUITE = `
matrix: { endpointing.min_delay: [300ms, 900ms, 500ms, 700ms] }
channel: { loss: { rate: 0.02 } }
turns: [{ say: Two tickets, expect: { endpoint: { max: 800ms } } }]
`;

test('three shards, merged in any order, are the whole run byte for byte, whatever it reported', async () => {
  const cwd = folderWith({ 'scenarios/s.yaml': SUITE, 'package.json': '{}' });
  const page = join(cwd, 'report.html');
  await runHere([join(cwd, 'scenarios')], { output: join(cwd, 'whole.json'), reporter: [`html=${page}`] });
  for (const index of [1, 2])
    await runHere([join(cwd, 'scenarios')], {
      output: join(cwd, `${index}.json`),
      shard: { index, count: 3 },
    });
  await audiosim(['run', '--shard', '3/3', '--output', '3.json'], { cwd });
  const { status, stdout } = await audiosim(
    ['merge', '3.json', '1.json', '2.json', '--output', 'merged.json'],
    { cwd },
  );
  expect([status, stdout]).toEqual([0, 'Wrote merged.json from 3 shards: 1 failed, 3 passed\n']);
  const timeless = (name: string) => readFileSync(join(cwd, name), 'utf8').replace(/"wall_ms": \d+/, '');
  expect(timeless('merged.json')).toBe(timeless('whole.json'));
});

async function shardOf(index: number, count: number, seed = 0): Promise<Run> {
  const { cases, shard } = takeShard(
    casesOf('turns: [{ say: Two tickets }]\nscenarios: [{ label: a }, { label: b }]', { seed }),
    { index, count },
    {},
  );
  return { ...(await runSuite(cases)), partial: ['sharded'], shard };
}

function idsOfMerged(runs: Record<string, Run>): string[] {
  const dir = folderWith();
  for (const [name, run] of Object.entries(runs)) writeFileSync(join(dir, name), JSON.stringify(run));
  const shelf = new Shelf();
  onTestFinished(() => shelf.close());
  return Array.from(
    mergeShards(
      Object.keys(runs).map((name) => join(dir, name)),
      shelf,
    ).cases,
    ({ label }) => label,
  );
}

const [one, two, empty] = [await shardOf(1, 3), await shardOf(2, 3), await shardOf(3, 3)];

test('a shard with no case is fine', () => {
  expect(empty.cases).toEqual([]);
  expect(idsOfMerged({ empty, two, one })).toEqual(['a', 'b']);
});

test('a missing, repeated, interrupted or foreign shard is refused by name', async () => {
  const reading = (run: Run, sha256: string) => ({
    ...run,
    cases: [{ ...run.cases[0]!, inputs: [{ path: 'agent.ts', sha256 }] }],
  });
  const refusals: [Record<string, Run>, RegExp][] = [
    [{ two }, /^shards 1\/3, 3\/3 are missing/],
    [{ one, two, again: one }, /again {2}repeats shard 1\/3, which .*one holds/],
    [
      { one, cut: { ...two, cases: [], partial: ['interrupted'] } },
      /cut {2}was interrupted: it holds 0 of the 1 cases/,
    ],
    [{ one, seeded: await shardOf(2, 3, 7) }, /seeded {2}is not of the same run as .*one: .*seeds/],
    [{ one, half: await shardOf(2, 2) }, /half {2}is not of the same run .*--shard 2\/2/],
    [
      { one: reading(one, 'a'), edited: reading(two, 'b') },
      /edited {2}is not of the same run .*another agent.ts/,
    ],
    [{ whole: { ...one, shard: undefined } }, /whole {2}is not a shard/],
  ];
  for (const [runs, message] of refusals) expect(() => idsOfMerged(runs)).toThrow(message);
});
