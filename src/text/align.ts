import type { Atom } from './atoms.ts';
import { agree, type Edge, type Node } from './lattice.ts';

export interface Side {
  readonly atoms: readonly Atom[];
  readonly nodes: readonly Node[];
}

/** A stretch of written words on each side that correspond, with the word errors inside it. */
export interface Stretch {
  readonly sent: [number, number];
  readonly heard: [number, number];
  readonly errors: number;
}

/** Holds 2,000 plain words a side. Beyond it only a band around the diagonal is searched. */
const MAX_CELLS = 4_500_000;
/** One word error. The small costs added to it only choose among alignments with equally many. */
const ERROR = 2 ** 24;
const GAP = ERROR + 4;

/** The alignment of two lattices with the fewest word errors, cut wherever both sides are between words. */
export function align(sent: Side, heard: Side): Stretch[] {
  const table = new CostTable(sent, heard);
  const stretches: Stretch[] = [];
  let [a, b] = [sent.nodes.at(-1), heard.nodes.at(-1)];
  if (!a || !b) return stretches;
  let end = { sent: wordAt(sent, a) ?? 0, heard: wordAt(heard, b) ?? 0, cost: table.get(a, b) };
  while (a.index > 0 || b.index > 0) {
    [a, b] = table.cameFrom(a, b);
    const [sentWord, heardWord] = [wordAt(sent, a), wordAt(heard, b)];
    if (sentWord === undefined || heardWord === undefined) continue;
    const cost = table.get(a, b);
    const errors = Math.round((end.cost - cost) / ERROR);
    stretches.push({ sent: [sentWord, end.sent], heard: [heardWord, end.heard], errors });
    end = { sent: sentWord, heard: heardWord, cost };
  }
  return stretches.reverse();
}

/** The index of the written word that starts at a node, if one does. */
function wordAt({ atoms, nodes }: Side, node: Node): number | undefined {
  if (node.index === 0) return 0;
  if (nodes[node.index - 1]?.atom === node.atom) return undefined;
  const previous = atoms[node.atom - 1]?.word ?? 0;
  return atoms[node.atom]?.word === previous ? undefined : previous + 1;
}

/** An edge with what the inner loop asks of it as numbers. */
interface Step {
  readonly edge: Edge;
  readonly from: Node;
  readonly label: number;
  readonly first: number;
  readonly last: number;
  readonly isWord: boolean;
  readonly isValue: boolean;
  readonly isNumeral: boolean;
  /** Whether it is only part of a reading, as `#1` is of `10`. */
  readonly isPart: boolean;
}

function stepsInto({ atoms, nodes }: Side, labels: Map<string, number>): Step[][] {
  return nodes.map((node) =>
    node.incoming.map((edge) => {
      const { from, label, isWord } = edge;
      if (!labels.has(label)) labels.set(label, labels.size);
      const isValue = label.length > 1 && label.startsWith('#');
      const isNumeral = isValue && isWord && atoms[from.atom]?.kind !== 'letters';
      const [first, last] = [label.charCodeAt(0), label.charCodeAt(label.length - 1)];
      const isPart = [from, node].some((end) => nodes[end.index - 1]?.atom === end.atom);
      const isWholeValue = isValue && (isWord || edge.distance === 0);
      return {
        edge,
        from,
        label: labels.get(label) ?? 0,
        first,
        last,
        isWord,
        isValue: isWholeValue,
        isNumeral,
        isPart,
      };
    }),
  );
}

function pairCost(a: Step, b: Step): number {
  if (a.label === b.label && agree(a.edge, b.edge)) return 0;
  // "Twenty five" for 26 is one error, though for "thirty six" it is two.
  const isOneError = (a.isWord && b.isWord) || (a.isNumeral && b.isValue) || (b.isNumeral && a.isValue);
  if (!isOneError) return Infinity;
  const splitsWord = (a.isPart || b.isPart) && !(a.isValue && b.isValue);
  return ERROR + (splitsWord ? 5 : 0) + (a.first === b.first ? 0 : 2) + (a.last === b.last ? 0 : 1);
}

class CostTable {
  readonly #sentSteps: Step[][];
  readonly #heardSteps: Step[][];
  readonly #rows: { readonly start: number; readonly costs: Float64Array }[] = [];
  /** Extra cost of a gap at each node, so that a gap falls between written words where it can. */
  readonly #sentGaps: number[];
  readonly #heardGaps: number[];

  constructor(sent: Side, heard: Side) {
    const labels = new Map<string, number>();
    this.#sentSteps = stepsInto(sent, labels);
    this.#heardSteps = stepsInto(heard, labels);
    const gaps = (side: Side) => side.nodes.map((node) => (wordAt(side, node) === undefined ? GAP + 1 : GAP));
    this.#sentGaps = gaps(sent);
    this.#heardGaps = gaps(heard);
    const band = bandOf(sent, heard);
    for (const a of sent.nodes) this.#fillRow(a, ...band(a));
  }

  get(a: Node, b: Node): number {
    const row = this.#rows[a.index];
    return row?.costs[b.index - row.start] ?? Infinity;
  }

  cameFrom(a: Node, b: Node): [Node, Node] {
    const cost = this.get(a, b);
    const [sentSteps = [], heardSteps = []] = [this.#sentSteps[a.index], this.#heardSteps[b.index]];
    // Gaps first: of "yes yes" against "yes", the second is the extra one.
    for (const x of sentSteps) {
      if (x.isWord && this.get(x.from, b) + (this.#heardGaps[b.index] ?? GAP) === cost) return [x.from, b];
    }
    for (const y of heardSteps) {
      if (y.isWord && this.get(a, y.from) + (this.#sentGaps[a.index] ?? GAP) === cost) return [a, y.from];
    }
    for (const x of sentSteps) {
      for (const y of heardSteps)
        if (this.get(x.from, y.from) + pairCost(x, y) === cost) return [x.from, y.from];
    }
    throw new Error(`no alignment leads to nodes ${a.index} and ${b.index}`);
  }

  #fillRow(a: Node, start: number, end: number): void {
    const costs = new Float64Array(end - start).fill(Infinity);
    if (a.index === 0) costs[0] = 0;
    const heardSteps = this.#heardSteps;
    const heardGaps = this.#heardGaps;
    for (const x of this.#sentSteps[a.index] ?? []) {
      const above = this.#rows[x.from.index];
      if (!above) continue;
      const aboveEnd = above.start + above.costs.length;
      for (let j = start; j < end; j++) {
        let best = costs[j - start] ?? Infinity;
        if (x.isWord && j >= above.start && j < aboveEnd) {
          best = Math.min(best, (above.costs[j - above.start] ?? Infinity) + (heardGaps[j] ?? GAP));
        }
        for (const y of heardSteps[j] ?? []) {
          const from = y.from.index;
          if (from < above.start || from >= aboveEnd) continue;
          const before = above.costs[from - above.start] ?? Infinity;
          if (before < best) best = Math.min(best, before + pairCost(x, y));
        }
        costs[j - start] = best;
      }
    }
    const gap = this.#sentGaps[a.index] ?? GAP;
    for (let j = start; j < end; j++) {
      for (const y of heardSteps[j] ?? []) {
        if (!y.isWord || y.from.index < start) continue;
        costs[j - start] = Math.min(
          costs[j - start] ?? Infinity,
          (costs[y.from.index - start] ?? Infinity) + gap,
        );
      }
    }
    this.#rows.push({ start, costs });
  }
}

/** For a node of the sent side, the half-open range of heard nodes worth trying. */
function bandOf(sent: Side, heard: Side): (node: Node) => [number, number] {
  const edges = ({ nodes }: Side) => nodes.reduce((sum, node) => sum + node.incoming.length, 1);
  // Plain words have little over one edge a node; digits have several, and each cell costs that much more.
  const cells = Math.max(sent.nodes.length * heard.nodes.length, (edges(sent) * edges(heard)) / 4);
  if (cells <= MAX_CELLS || sent.atoms.length === 0) return () => [0, heard.nodes.length];
  const firstNode: number[] = [];
  for (const node of heard.nodes) firstNode[node.atom] ??= node.index;
  const slope = heard.atoms.length / sent.atoms.length;
  const reach = Math.ceil((heard.atoms.length * MAX_CELLS) / cells / 2 + slope) + 8;
  return (node) => {
    const centre = Math.round(node.atom * slope);
    return [firstNode[centre - reach] ?? 0, firstNode[centre + reach] ?? heard.nodes.length];
  };
}
