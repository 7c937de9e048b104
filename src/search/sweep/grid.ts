import { configError } from '../../errors/errors.ts';
import type { Case } from '../../scenario/case.ts';
import type { Calls } from '../calls.ts';
import { type Failure, Figures } from '../figures.ts';
import { type Load, loadWith } from '../load.ts';
import { type Axis, settingOf, tidy, type Value } from './axis.ts';

const MAX_CALLS = 20_000;

/** One value for each axis. */
export type Place = readonly Value[];

export interface Tried {
  readonly place: Place;
  readonly figures: Figures;
}

/** Two places a step of one axis apart, where every case holds at one and not at the other. */
export interface Edge {
  readonly axis: number;
  readonly holds: Tried;
  readonly fails: Place;
  readonly failures: readonly Failure[];
}

/** The suite at every combination of the axes' values, and between them where that is asked for. */
export class Grid {
  /** In order, the last axis changing fastest. */
  readonly tried: Tried[] = [];
  readonly #axes: readonly Axis[];
  readonly #load: Load;
  readonly #calls: Calls;
  readonly #planned: readonly { place: Place; cases: Case[] }[];

  constructor(axes: readonly Axis[], load: Load, calls: Calls) {
    this.#axes = axes;
    this.#load = load;
    this.#calls = calls;
    const places = axes.reduce<Place[]>(
      (so, { values }) => so.flatMap((place) => values.map((value) => [...place, value])),
      [[]],
    );
    const size = this.casesAt(places[0]!).length * places.length;
    if (size > MAX_CALLS) {
      throw configError(
        `--vary  makes ${size} calls, over the limit of ${MAX_CALLS}: take longer steps, or choose cases with --filter`,
      );
    }
    this.#planned = places.map((place) => ({ place, cases: this.casesAt(place) }));
  }

  casesAt(place: Place): Case[] {
    const settings = this.#axes.map((axis, index) => settingOf(axis, place[index]!));
    return loadWith(this.#load, settings, '--vary');
  }

  async tryAll(): Promise<void> {
    let figures = new Figures();
    let count = 0;
    for await (const result of this.#calls.each(this.#planned.flatMap(({ cases }) => cases))) {
      figures.add(result, this.#calls.turnSettings.get(result));
      const { place, cases } = this.#planned[this.tried.length]!;
      if (++count < cases.length) continue;
      this.tried.push({ place, figures });
      [figures, count] = [new Figures(), 0];
    }
  }

  /** A known failure is excused only if no value mends it. Else the sweep would never ask for the cure. */
  failuresOf({ failures, stillKnown }: Figures): Failure[] {
    const isMended = (id: string) => this.tried.some(({ figures }) => figures.passing.has(id));
    return failures.filter((failure) => !stillKnown.has(failure.case) || isMended(failure.case));
  }

  holds({ figures }: Tried): boolean {
    return this.failuresOf(figures).length === 0;
  }

  /** The edges between neighbours along each range. */
  *edges(): Generator<Edge> {
    let stride = this.#planned.length;
    for (const [axis, { values, resolution }] of this.#axes.entries()) {
      stride /= values.length;
      if (resolution === null) continue;
      for (const [index, lower] of this.tried.entries()) {
        const upper = lower.place[axis] === values.at(-1) ? undefined : this.tried[index + stride];
        if (!upper || this.holds(lower) === this.holds(upper)) continue;
        const [holds, fails] = this.holds(lower) ? [lower, upper] : [upper, lower];
        yield { axis, holds, fails: fails.place, failures: this.failuresOf(fails.figures) };
      }
    }
  }

  /** Halves the edge down to the axis's resolution. Only the cases that fail are run until the last step. */
  async narrow(edge: Edge): Promise<Edge> {
    const { axis } = edge;
    const resolution = this.#axes[axis]!.resolution!;
    let { fails, failures } = edge;
    let good = edge.holds.place;
    for (;;) {
      const [a, b] = [Number(good[axis]), Number(fails[axis])];
      const middle = tidy(Math.round((a + b) / 2 / resolution) * resolution);
      const isNarrow = middle <= Math.min(a, b) || middle >= Math.max(a, b);
      if (isNarrow && good === edge.holds.place) return { ...edge, fails, failures };

      const place = isNarrow ? good : good.with(axis, middle);
      const suspects = new Set(failures.map((failure) => failure.case));
      const cases = this.casesAt(place).filter(({ id }) => isNarrow || suspects.has(id));
      const figures = new Figures();
      for await (const result of this.#calls.each(cases))
        figures.add(result, this.#calls.turnSettings.get(result));
      const found = this.failuresOf(figures);
      if (found.length > 0) [fails, failures] = [place, found];
      else if (isNarrow) return { axis, holds: { place, figures }, fails, failures };
      else good = place;
      // Another case fails where the suspects hold, so its edge lies further on.
      if (isNarrow) good = edge.holds.place;
    }
  }
}
