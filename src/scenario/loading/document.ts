import {
  type Document,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
} from 'yaml';
import { configError, messageOf } from '../../errors/errors.ts';
import { withoutWrapping } from '../../files/read.ts';
import type { Path } from '../merge.ts';
import { expandAliases, MAX_DEPTH, TOO_DEEP } from './aliases.ts';
import { DATA_KEYS, doubtsIn } from './doubts.ts';
import { straightenQuotes } from './quotes.ts';

/** Parsed YAML or JSON that can still say where each value was written. */
export interface Source {
  readonly value: unknown;
  /** `file:line:column` of the value at `path`, or of the nearest thing above it. */
  readonly place: (path: Path, part?: 'key' | 'value') => string;
  /** The tag and the spelling of the scalar at `path`. */
  readonly scalarAt?: (path: Path) => { tag?: string; source?: string } | undefined;
  /** What loads but is doubtful, each with its place, and its path from the top. */
  readonly warnings?: readonly { readonly path: Path; readonly text: string }[];
}

/** Under these keys, `0042`, `1.50` and `true` are words. */
const TEXT_KEYS = new Set(
  `name label tags say text play phantom dtmf digits mishear transcript replace with drop insert after agent_says when say_first
   on_error greeting otherwise fails contains not_contains any_of matches reason attributes`.split(/\s+/),
);

/** The keys under these are names that the user chose, in the user's own letter case. */
const NAMING_KEYS = new Set(['tools', 'attributes', 'matrix']);

const QUOTE_IT = 'put the text in double quotes';
const DUPLICATE_KEY =
  'is not valid YAML (Map keys must be unique): remove one of the two, or start a new list item with "- "';
const ADVICE: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: `if the text holds a colon, ${QUOTE_IT}; otherwise check the indentation`,
  UNEXPECTED_TOKEN: `if a text starts with [, { or a quote, ${QUOTE_IT}; otherwise check the indentation`,
  BAD_SCALAR_START: QUOTE_IT,
  BAD_DQ_ESCAPE: 'use single quotes around text that holds a backslash',
  TAB_AS_INDENT: 'indent with spaces',
  MISSING_CHAR: 'add what is missing',
};

/** `key` says which setting a lone value is for, as in `--set`. */
export function parseSource(text: string, shownAs: string, key: Path = []): Source {
  const lines = new LineCounter();
  const placeAt = (offset: number) => {
    const { line, col } = lines.linePos(offset);
    return key.length > 0 ? shownAs : `${shownAs}:${line}:${col}`;
  };
  const refuse = (offset: number, message: string) => configError(`${placeAt(offset)}  ${message}`);

  const cleaned = straightenQuotes(withoutWrapping(text.replaceAll('\u00a0', ' ')));
  const document = parseDocument(cleaned, {
    lineCounter: lines,
    merge: true,
    // The library compares each key with every other.
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw refuse(error.pos[0], TOO_DEEP);
  if (error?.code === 'MULTIPLE_DOCS') {
    throw refuse(
      error.pos[0],
      'a second document starts here: list the scenarios under one "scenarios:" key',
    );
  }
  if (error) {
    const advice = ADVICE[error.code] ?? 'check the indentation and the quotes';
    throw refuse(error.pos[0], `is not valid YAML (${error.message.replace(/\.$/, '')}): ${advice}`);
  }

  visit(document, (role, node, ancestors) => {
    const offset = (isNode(node) && node.range?.[0]) || 0;
    if (ancestors.length > 2 * MAX_DEPTH) throw refuse(offset, TOO_DEEP);
    const repeated = isMap(node) && repeatedKey(node);
    if (repeated) throw refuse(repeated.range?.[0] ?? offset, DUPLICATE_KEY);
    if (!isScalar(node)) return;
    const written = [...key, ...ancestors.filter(isPair).map((pair) => pair.key)].map(String);
    // A key of a matrix is a whole path, and the values under it belong to its last part.
    const names = written.flatMap((name, index) =>
      written[index - 1] === 'matrix' && !(role === 'key' && index === written.length - 1)
        ? name.split('.')
        : name,
    );
    const isData = names.slice(0, role === 'key' ? -1 : undefined).some((name) => DATA_KEYS.has(name));
    if (role === 'key' && typeof node.value === 'string' && !isData && !NAMING_KEYS.has(names.at(-2) ?? '')) {
      node.value = node.value.toLowerCase();
    }
    if (role === 'key' || node.type !== 'PLAIN' || node.value === null) return;
    const isText = !isData && (TEXT_KEYS.has(names.at(-1) ?? '') || names.includes('attributes'));
    // As in "order #42" and "press the # key".
    if (isText && /^(\d| ?(key|sign|button)\b)/i.test(node.comment ?? '')) {
      throw refuse(offset, `YAML reads #${node.comment} as a comment: ${QUOTE_IT}`);
    }
    if (typeof node.value !== 'string' && (isText || (isData && losesDigits(node.source ?? '')))) {
      node.value = node.source;
    }
  });

  const warnings = Array.from(doubtsIn(document.contents), ({ path, offset, message }) => ({
    path,
    text: `${placeAt(offset)}  ${message}`,
  }));
  expandAliases(document, (node, message) => refuse(node.range?.[0] ?? 0, message));
  try {
    const value: unknown = document.toJS();
    const scalarAt = (path: Path) => [document.getIn(path, true)].find(isScalar);
    return { value, warnings, scalarAt, place: (path, part) => placeAt(offsetOf(document, path, part)) };
  } catch (cause) {
    throw refuse(0, `is not valid YAML (${messageOf(cause)}): check its anchors and merge keys`);
  }
}

function repeatedKey({ items }: YAMLMap) {
  const seen = new Set<unknown>();
  return items
    .map(({ key }) => key)
    .filter(isScalar)
    .find(({ value }) => seen.size === seen.add(value).size);
}

const pairsByKey = new WeakMap<YAMLMap, ReadonlyMap<string, Pair>>();

function pairAt(map: YAMLMap, key: string): Pair | undefined {
  if (!pairsByKey.has(map)) pairsByKey.set(map, new Map(map.items.map((pair) => [String(pair.key), pair])));
  return pairsByKey.get(map)!.get(key);
}

/** Codes and phone numbers, which would not survive being read as numbers. */
function losesDigits(source: string): boolean {
  return /^(0\d+|\+\d{7,}|\d{16,})$/.test(source);
}

function offsetOf(document: Document, path: Path, part: 'key' | 'value' = 'value'): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const [depth, step] of path.entries()) {
    const pair = isMap(node) ? pairAt(node, String(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const showsKey = pair && (depth < path.length - 1 || part === 'key' || !isScalar(node));
    const shown = showsKey ? pair.key : node;
    if (!isNode(shown)) break;
    offset = shown.range?.[0] ?? offset;
  }
  return offset;
}
