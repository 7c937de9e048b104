import { type Document, isAlias, isCollection, isNode, isPair, isScalar, type Node } from 'yaml';
import { MEGABYTE } from '../../files/read.ts';
import { BYTES_PER_VALUE } from './room.ts';

export const MAX_DEPTH = 64;
export const TOO_DEEP = `nests deeper than the limit of ${MAX_DEPTH} levels: flatten it`;
const MAX_ADDED_MB = 16;

interface Expanded {
  readonly node: unknown;
  readonly bytes: number;
  readonly depth: number;
}

/** Puts each anchor's node in place of its aliases, in one pass. The library searches the document for each. */
export function expandAliases(document: Document, refuse: (node: Node, message: string) => Error): void {
  const anchors = new Map<string, Expanded | 'open'>();
  let addedBytes = 0;

  const expand = (node: unknown, level: number): Expanded => {
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target)
        throw refuse(
          node,
          `is not valid YAML (*${node.source} has no anchor): define an anchor before its alias`,
        );
      if (target === 'open')
        throw refuse(node, `*${node.source} refers to the value that holds it: remove the alias`);
      if (level + target.depth > 2 * MAX_DEPTH) throw refuse(node, TOO_DEEP);
      addedBytes += target.bytes;
      if (addedBytes > MAX_ADDED_MB * MEGABYTE)
        throw refuse(
          node,
          `its aliases expand past the limit of ${MAX_ADDED_MB} MB: repeat less, or split the file`,
        );
      return target;
    }
    const anchor = isNode(node) ? node.anchor : undefined;
    if (anchor) anchors.set(anchor, 'open');
    const whole = {
      node,
      bytes: BYTES_PER_VALUE + (isScalar(node) ? (node.source?.length ?? 0) : 0),
      depth: 0,
    };
    const take = (child: unknown) => {
      const part = expand(child, level + 1);
      whole.bytes += part.bytes;
      whole.depth = Math.max(whole.depth, part.depth + 1);
      return part.node;
    };
    if (isPair(node)) [node.key, node.value] = [take(node.key), take(node.value)];
    else if (isCollection(node)) node.items = node.items.map(take);
    if (anchor && anchors.get(anchor) === 'open') anchors.set(anchor, whole);
    return whole;
  };
  expand(document.contents, 0);
}
