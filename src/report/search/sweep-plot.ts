import type { Point, Sweep } from '../../search/sweep/sweep.ts';
import { type Mark, markOf } from './sweep-wording.ts';

/** A point's place in the chart, each way from 0 to 1. */
export interface Dot {
  readonly x: number;
  readonly y: number;
  readonly mark: Mark;
  readonly point: Point;
}

export interface Plot {
  /** The recommended one last, so that it is drawn on top. */
  readonly dots: readonly Dot[];
  readonly yTitle: string;
  readonly xTicks: readonly Tick[];
  readonly yTicks: readonly Tick[];
}

interface Tick {
  readonly at: number;
  readonly value: number;
}

export const X_TITLE = 'median latency, ms';

/** Cut-offs against latency. Where no value has any, failing cases take their place. */
export function plotOf(sweep: Sweep): Plot | undefined {
  const points = sweep.points.filter(({ latency_ms: latency }) => latency !== null);
  if (points.length < 2) return undefined;
  const cutsOff = points.some((point) => point.cut_offs);
  const heightOf = (point: Point) => (cutsOff ? (point.cut_offs ?? 0) : point.failures.length);
  const latencies = points.map((point) => point.latency_ms!.median);
  const x = scale(Math.min(...latencies), Math.max(...latencies));
  const y = scale(0, Math.max(...points.map(heightOf)));
  const dots = points.map((point, index) => ({
    x: x.at(latencies[index]!),
    y: y.at(heightOf(point)),
    mark: markOf(point, sweep),
    point,
  }));
  return {
    dots: dots.sort((a, b) => Number(a.mark === 'best') - Number(b.mark === 'best')),
    yTitle: cutsOff ? 'cut-offs' : 'failing cases',
    xTicks: x.ticks,
    yTicks: y.ticks,
  };
}

/** About five ticks, at whole multiples of 1, 2 or 5 times a power of ten. */
function scale(min: number, max: number): { at(value: number): number; ticks: Tick[] } {
  const rough = Math.max(1, (max - min) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough)!;
  const from = Math.floor(min / step) * step;
  const count = Math.max(1, Math.ceil((max - from) / step));
  const ticks = Array.from({ length: count + 1 }, (_, index) => ({
    at: index / count,
    value: from + index * step,
  }));
  return { at: (value) => (value - from) / (count * step), ticks };
}
