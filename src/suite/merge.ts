import { readRun } from '../artifact/read.ts';
import { RUN_KIND, type Run, type StoredRun } from '../artifact/run.ts';
import type { Shelf } from '../artifact/shelf.ts';
import { configError } from '../errors/errors.ts';
import { Tally } from '../grading/summary.ts';
import { Remarks } from './remarks.ts';
import { positionInRun, type Shard, sizeOfShard } from './shard.ts';

const MAX_NAMED = 10;

/** All of a shard's file but its cases. */
interface Part extends Pick<Run, 'environment' | 'partial'> {
  readonly file: string;
  readonly shard: Shard;
}

/** The run that these shards were dealt from. Its cases are on the shelf, so one shard is in memory at a time. */
export function mergeShards(files: readonly string[], shelf: Shelf): StoredRun {
  const parts: Part[] = [];
  const inputs = new Map<string, { sha256: string; file: string }>();
  for (const file of files) {
    const { cases, shard, environment, partial } = readRun(file);
    if (!shard) throw configError(`${file}  is not a shard: merge takes runs made with --shard I/N`);
    const part = { file, shard, environment, partial };
    refuseStranger(part, parts);
    if (cases.length !== sizeOfShard(shard)) {
      const how = partial?.includes('interrupted') ? 'was interrupted' : 'is damaged';
      throw configError(
        `${file}  ${how}: it holds ${cases.length} of the ${sizeOfShard(shard)} cases of shard ${nameOf(shard)}. Run that shard again`,
      );
    }
    for (const [position, result] of cases.entries()) {
      for (const { path, sha256 } of result.inputs) {
        const first = inputs.get(path) ?? { sha256, file };
        if (first.sha256 !== sha256 && first.file !== file)
          throw foreign(file, first.file, `another ${path}`);
        inputs.set(path, first);
      }
      shelf.put(positionInRun(shard, position), result);
    }
    parts.push(part);
  }
  refuseGaps(parts);
  return {
    ...headerOf(
      parts.toSorted((a, b) => a.shard.index - b.shard.index),
      shelf,
    ),
    cases: shelf,
  };
}

function nameOf({ index, count }: Pick<Shard, 'index' | 'count'>): string {
  return `${index}/${count}`;
}

function foreign(file: string, other: string, what: string): Error {
  return configError(
    `${file}  is not of the same run as ${other}: it was made with ${what}. Run every shard from one checkout, with the same flags`,
  );
}

function refuseStranger({ file, shard, environment }: Part, earlier: readonly Part[]): void {
  const [first] = earlier;
  if (!first) return;
  if (shard.count !== first.shard.count) throw foreign(file, first.file, `--shard ${nameOf(shard)}`);
  if (environment.audiosim !== first.environment.audiosim)
    throw foreign(file, first.file, `audiosim ${environment.audiosim}`);
  if (shard.suite !== first.shard.suite)
    throw foreign(file, first.file, 'other scenarios, settings or seeds');
  const twin = earlier.find((part) => part.shard.index === shard.index);
  if (twin)
    throw configError(
      `${file}  repeats shard ${nameOf(shard)}, which ${twin.file} holds: give each shard once`,
    );
}

function refuseGaps(parts: readonly Part[]): void {
  const { count } = parts[0]!.shard;
  const given = new Set(parts.map(({ shard }) => shard.index));
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length <= MAX_NAMED; index++) {
    if (!given.has(index)) missing.push(missing.length < MAX_NAMED ? nameOf({ index, count }) : '…');
  }
  if (missing.length === 0) return;
  const subject = missing.length === 1 ? `shard ${missing[0]} is` : `shards ${missing.join(', ')} are`;
  throw configError(`${subject} missing: give merge the files of all ${count} shards`);
}

function headerOf(parts: readonly Part[], cases: Shelf): Omit<Run, 'cases'> {
  const tally = new Tally();
  const remarks = new Remarks();
  for (const result of cases) {
    tally.add(result);
    remarks.add(result);
  }
  const environments = parts.map(({ environment }) => environment);
  return {
    kind: RUN_KIND,
    status: tally.status(),
    summary: tally.summary(),
    ...remarks.all(),
    environment: {
      audiosim: environments[0]!.audiosim,
      packages: Object.fromEntries(environments.flatMap(({ packages }) => Object.entries(packages))),
      // Shards run side by side.
      wall_ms: Math.max(...environments.map(({ wall_ms }) => wall_ms)),
      logs: Object.fromEntries(environments.flatMap(({ logs }) => Object.entries(logs))),
    },
    ...(parts.some(({ partial }) => partial?.includes('filtered')) && { partial: ['filtered'] }),
  };
}
