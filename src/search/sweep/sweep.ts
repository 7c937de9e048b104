import type { Calls, StopReason } from '../calls.ts';
import { byLatency, type Failure, type Measures } from '../figures.ts';
import type { Load } from '../load.ts';
import type { Axis, Value } from './axis.ts';
import { type Edge, Grid, type Place, type Tried } from './grid.ts';
import { type FrameworkOptions, frameworkOptions } from './options.ts';

export type Values = Readonly<Record<string, Value>>;

export interface Point extends Measures {
  readonly values: Values;
  readonly holds: boolean;
  /** Whether bisection found it, between two steps of a range. */
  readonly refined: boolean;
  readonly cases: number;
  readonly failures: readonly Failure[];
}

export interface Boundary {
  readonly key: string;
  readonly holds_at: Value;
  readonly fails_at: Value;
  /** The values of the other keys. */
  readonly where: Values;
  readonly failures: readonly Failure[];
}

export interface Sweep {
  readonly kind: 'audiosim.sweep.v1';
  readonly recommended: Values | null;
  readonly options: readonly FrameworkOptions[];
  /** The keys whose recommended value is an end of their range, so that a better one may lie beyond. */
  readonly at_end_of_range: readonly string[];
  /** The key whose value changes what a turn analyzer is asked, and so its verdict. It is not bisected. */
  readonly erratic: string | null;
  /** The known failures that no value mends. They count as holding. */
  readonly unmended: readonly string[];
  readonly axes: readonly Axis[];
  readonly points: readonly Point[];
  readonly boundaries: readonly Boundary[];
  readonly calls: number;
  readonly stopped: StopReason | null;
}

/** Recommends the lowest-latency point at which every case holds. Of equals, the first. */
export async function sweep(axes: readonly Axis[], load: Load, calls: Calls): Promise<Sweep> {
  const grid = new Grid(axes, load, calls);
  const edges: Edge[] = [];
  const stopped = await calls.during(async () => {
    await grid.tryAll();
    for (const edge of grid.edges())
      edges.push(edge.axis === erraticAxis(axes, grid) ? edge : await grid.narrow(edge));
  });

  const valuesAt = (place: Place) => Object.fromEntries(axes.map(({ key }, index) => [key, place[index]!]));
  const tried = [...new Set([...grid.tried, ...edges.map(({ holds }) => holds)])].sort(inOrderOf(axes));
  const points = tried.map(
    (each): Point => ({
      values: valuesAt(each.place),
      holds: grid.holds(each),
      refined: !grid.tried.includes(each),
      cases: each.figures.passing.size + each.figures.failures.length,
      ...each.figures.measures,
      failures: grid.failuresOf(each.figures),
    }),
  );
  const erratic = axes[erraticAxis(axes, grid)]?.key;
  const [best] = points
    .filter((point) => point.holds && !(erratic && isLuck(point, points, erratic)))
    .sort(byLatency);
  const chosen = best && tried[points.indexOf(best)]!;
  const testCase = chosen && grid.casesAt(chosen.place)[0];
  const isEdge = (axis: number) => edges.some((edge) => edge.axis === axis && edge.holds === chosen);
  const atEnd = axes.filter(
    ({ key, values, resolution }, axis) =>
      best &&
      resolution !== null &&
      key !== erratic &&
      !isEdge(axis) &&
      [values[0], values.at(-1)].includes(best.values[key]),
  );
  return {
    kind: 'audiosim.sweep.v1',
    recommended: best?.values ?? null,
    options:
      best && testCase ? frameworkOptions(best.values, testCase, [...chosen.figures.ran.values()]) : [],
    at_end_of_range: atEnd.map(({ key }) => key),
    erratic: erratic ?? null,
    unmended: [...(chosen?.figures.stillKnown ?? [])],
    axes,
    points,
    boundaries: edges.map(({ axis, holds, fails, failures }) => {
      const { key } = axes[axis]!;
      const { [key]: holdsAt, ...where } = valuesAt(holds.place);
      return { key, holds_at: holdsAt!, fails_at: fails[axis]!, where, failures };
    }),
    calls: calls.made,
    stopped,
  };
}

/** Pipecat asks its analyzer when the VAD stops, so each delay gives the model other audio. */
function erraticAxis(axes: readonly Axis[], { tried }: Grid): number {
  const ran = tried.flatMap(({ figures }) => [...figures.ran.values()]);
  const hasAnalyzer = ran.some(
    ({ framework, detection }) => framework === 'pipecat' && detection === 'model',
  );
  return axes.findIndex(({ key }) => hasAnalyzer && key === 'endpointing.min_delay');
}

/** Whether a longer delay, with all else the same, cuts the caller off more often. */
function isLuck({ values, cut_offs }: Point, points: readonly Point[], key: string): boolean {
  return points.some(
    (other) =>
      Object.keys(values).every((each) =>
        each === key ? other.values[each]! > values[each]! : other.values[each] === values[each],
      ) && (other.cut_offs ?? 0) > (cut_offs ?? 0),
  );
}

/** A range rises, and a list keeps the order that it was given in. */
function inOrderOf(axes: readonly Axis[]): (a: Tried, b: Tried) => number {
  const rank = ({ values, resolution }: Axis, value: Value) =>
    resolution === null ? values.indexOf(value) : Number(value);
  return (a, b) =>
    axes.map((axis, index) => rank(axis, a.place[index]!) - rank(axis, b.place[index]!)).find(Boolean) ?? 0;
}
