import { type Random, randomStreams } from '../../clock/random.ts';
import type { Base } from './base.ts';
import type { Bounds, Kind } from './bounds.ts';
import { dialOf, type Perturbation } from './perturbation.ts';
import type { Site } from './sites.ts';

export interface Variation {
  readonly base: Base;
  readonly changes: readonly Perturbation[];
}

/** The order in which kinds take turns. Mishearings have the most sites, and few of them bite. */
const ROUND: readonly Kind[] = [
  'mishear',
  'pause',
  'barge_in',
  'mishear',
  'tool',
  'late',
  'mishear',
  'pause',
  'line',
];
const COMBINED_IN_A_ROUND = 2;
/** After this many rounds with nothing new, there is taken to be nothing left. */
const BARREN_ROUNDS = 50;
const EARLIEST_BARGE_IN_MS = 100;

/** Each variation once, in an order that depends on the seed and the sites alone. */
export function* variations(sites: readonly Site[], bounds: Bounds, seed: number): Generator<Variation> {
  const random = randomStreams(seed, 'hunt')('variations');
  const queues = new Map(
    bounds.kinds.map((kind) => {
      const own = sites.filter(({ change }) => change.kind === kind);
      return [kind, drawn(own, random)];
    }),
  );
  const seen = new Set<string>();
  for (let barren = 0; barren < BARREN_ROUNDS; barren++) {
    const single = ROUND.flatMap((kind) => queues.get(kind)?.next().value ?? []);
    const combined = Array.from({ length: COMBINED_IN_A_ROUND }, () => combination(sites, bounds, random));
    for (const variation of [...single, ...combined.flat()]) {
      const key = JSON.stringify([variation.base.testCase.id, variation.changes]);
      if (seen.has(key)) continue;
      seen.add(key);
      barren = 0;
      yield variation;
    }
  }
}

/** The first pass goes to each site's bound, where a failure is likeliest. Later passes stay inside it. */
function* drawn(sites: readonly Site[], random: Random): Generator<Variation, undefined> {
  for (let pass = 0; sites.length > 0; pass++) {
    for (const { base, change } of spread(sites, random)) {
      yield { base, changes: [within(change, random, pass === 0)] };
    }
  }
}

/** Shuffled, with every key's first site ahead of any key's second. */
function spread(sites: readonly Site[], random: Random): Site[] {
  const counts = new Map<string, number>();
  return shuffled(sites, random)
    .map((site) => ({ site, rank: counts.set(site.key, (counts.get(site.key) ?? 0) + 1).get(site.key)! }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ site }) => site);
}

function combination(sites: readonly Site[], bounds: Bounds, random: Random): Variation[] {
  const base = sites[Math.floor(random() * sites.length)]?.base;
  // A failing tool ends the script, so it goes alone.
  const own = sites.filter((site) => site.base === base && !('fails' in site.change && site.change.fails));
  const mixed = shuffled(own, random);
  const changes = shuffled(bounds.kinds, random)
    .flatMap((kind) => mixed.find(({ change }) => change.kind === kind) ?? [])
    .slice(0, bounds.at_once)
    .map(({ change }) => within(change, random, false));
  return base && changes.length > 1 ? [{ base, changes }] : [];
}

function within(change: Perturbation, random: Random, atBound: boolean): Perturbation {
  if (change.kind === 'barge_in') {
    const ms = EARLIEST_BARGE_IN_MS + random() * Math.max(0, change.ms - EARLIEST_BARGE_IN_MS);
    return { ...change, ms: Math.floor(ms / 10) * 10 };
  }
  const dial = dialOf(change);
  return !dial || atBound ? change : dial.at(Math.ceil(dial.level * (0.5 + random() / 2)));
}

function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
