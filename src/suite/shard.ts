import { createHash } from 'node:crypto';
import type { Run } from '../artifact/run.ts';
import type { Case } from '../scenario/case.ts';

export type Shard = NonNullable<Run['shard']>;

/** Cases are dealt out in turn, so that a slow file or a large matrix is spread over all the shards. */
export function takeShard(
  cases: readonly Case[],
  { index, count }: Pick<Shard, 'index' | 'count'>,
  { clock, repeat = 1 }: { readonly clock?: 'wall'; readonly repeat?: number },
): { cases: Case[]; shard: Shard } {
  const hash = createHash('sha256').update(JSON.stringify([clock, repeat]));
  for (const { id, seed, transport, written } of cases)
    hash.update(JSON.stringify([id, seed, transport, written]));
  return {
    cases: cases.filter((_, position) => position % count === index - 1),
    shard: { index, count, cases: cases.length, suite: hash.digest('hex').slice(0, 16) },
  };
}

/** Where a shard's case stands in the whole run. Both count from 0. */
export function positionInRun({ index, count }: Shard, positionInShard: number): number {
  return positionInShard * count + index - 1;
}

export function sizeOfShard({ index, count, cases }: Shard): number {
  return Math.max(0, Math.ceil((cases - index + 1) / count));
}
