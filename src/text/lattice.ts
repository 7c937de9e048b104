import type { Atom } from './atoms.ts';

/**
 * How far a reading strays from what is written. Two readings agree only if their distances add up to
 * two or less, so "£5" and "5 lb" both equal "five pounds" without equalling each other.
 */
export const AS_WRITTEN = 0;
export const USUAL = 1;
export const LOOSE = 2;
export type Distance = typeof AS_WRITTEN | typeof USUAL | typeof LOOSE;

export interface Edge {
  readonly from: Node;
  readonly to: Node;
  /** A word, or a value however it is said: `#25`, `#12th`, `time 3:30`, `date 6-12`. */
  readonly label: string;
  readonly distance: Distance;
  /** Whether dropping or changing it is one word error. A whole phrase under one label is not. */
  readonly isWord: boolean;
}

export interface Node {
  /** Its place in `Lattice.nodes`; edges only lead forwards. */
  index: number;
  /** The atom that it stands before or inside. */
  readonly atom: number;
  /** Whether a phrase may start or end here: not inside a word or a number. */
  isBreak: boolean;
  readonly incoming: Edge[];
  readonly outgoing: Edge[];
}

/** Every way to say a text, as the paths from the first node to the last. */
export class Lattice {
  readonly atoms: readonly Atom[];
  /** For each atom, the node before it and then the nodes inside its readings. */
  readonly #groups: [Node, ...Node[]][];

  constructor(atoms: readonly Atom[]) {
    this.atoms = atoms;
    this.#groups = Array.from({ length: atoms.length + 1 }, (_, atom) => [newNode(atom, true)]);
  }

  before(atom: number): Node {
    return this.#group(atom)[0];
  }

  inside(atom: number): Node {
    const node = newNode(atom, false);
    this.#group(atom).push(node);
    return node;
  }

  link(from: Node, to: Node, label: string, distance: Distance, isWord = distance !== LOOSE): void {
    const edge = { from, to, label, distance, isWord };
    from.outgoing.push(edge);
    to.incoming.push(edge);
  }

  /** Atoms `start` to `end` may be said as these labels, separated by spaces. */
  read(start: number, end: number, labels: string, distance: Distance, areWords?: boolean): void {
    let from = this.before(start);
    labels.split(' ').forEach((label, i, all) => {
      const to = i === all.length - 1 ? this.before(end) : this.inside(start);
      this.link(from, to, label, distance, areWords);
      from = to;
    });
  }

  /** Atoms `start` to `end` stand for a value that other wordings share. */
  mean(start: number, end: number, labels: string): void {
    this.read(start, end, labels, AS_WRITTEN, false);
  }

  /** One of these words may be said before an atom, for a mark that is usually silent. Call it last. */
  allowBefore(atom: number, words: readonly string[]): void {
    const after = this.before(atom);
    const middle = this.inside(atom - 1);
    for (const edge of after.incoming) this.link(edge.from, middle, edge.label, edge.distance, edge.isWord);
    for (const word of words) this.link(middle, after, word, LOOSE);
  }

  /** The nodes in order, once every reading is in. */
  finish(): Node[] {
    const nodes = this.#groups.flat();
    nodes.forEach((node, index) => {
      node.index = index;
    });
    return nodes;
  }

  #group(atom: number): [Node, ...Node[]] {
    const group = this.#groups[atom];
    if (!group) throw new RangeError(`atom ${atom} is outside a text of ${this.atoms.length}`);
    return group;
  }
}

function newNode(atom: number, isBreak: boolean): Node {
  return { index: 0, atom, isBreak, incoming: [], outgoing: [] };
}

export function agree(a: Edge, b: Edge): boolean {
  return a.label === b.label && a.distance + b.distance <= LOOSE;
}

/** Whether all of `phrase` can be said as some path of `text` from one of `starts` to a node that `isEnd`. */
export function sharePath(
  phrase: readonly Node[],
  starts: readonly Node[],
  isEnd: (node: Node) => boolean,
): boolean {
  const [first] = phrase;
  if (!first) return false;
  const seen = new Set<number>();
  const open = starts.map((start): [Node, Node] => [first, start]);
  for (let pair = open.pop(); pair; pair = open.pop()) {
    const [inPhrase, inText] = pair;
    if (inPhrase.index === phrase.length - 1 && isEnd(inText)) return true;
    for (const a of inPhrase.outgoing) {
      for (const b of inText.outgoing) {
        const key = b.to.index * phrase.length + a.to.index;
        if (!agree(a, b) || seen.has(key)) continue;
        seen.add(key);
        open.push([a.to, b.to]);
      }
    }
  }
  return false;
}
