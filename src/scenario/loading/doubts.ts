import { isMap, isNode, isScalar, isSeq } from 'yaml';
import { isMapping, type Mapping, type Path, valueAt } from '../merge.ts';
import type { Problem } from '../problem.ts';

/** Something that loads, but not as its author is likely to have meant. */
export interface Doubt {
  /** From the top of the file. */
  readonly path: Path;
  readonly offset: number;
  readonly message: string;
}

export const DATA_KEYS = new Set([
  'userdata',
  'args',
  'returns',
  'state',
  'metadata',
  'arguments',
  'result',
  'facts',
]);
const NAMES_AGENT = /(^|\.)agent(\.(module|entry|name|command|url))?$/;
const EMPTY_IS_NO_CHECK = ['required_tools', 'forbidden_tools', 'required_events', 'state'];

/** What only the text shows: a blank, which reads as `null`, and two keys that differed in letter case alone. */
export function* doubtsIn(node: unknown, path: Path = []): Generator<Doubt> {
  if (isSeq(node)) for (const [index, item] of node.items.entries()) yield* doubtsIn(item, [...path, index]);
  if (!isMap(node)) return;
  const earlier = new Map<string, string>();
  for (const { key, value } of node.items) {
    if (!isScalar(key)) continue;
    const [name, spelling] = [String(key.value), key.source ?? ''];
    const here = [...path, name];
    const doubt = (message: string) => ({ path: here, offset: key.range?.[0] ?? 0, message });
    const twin = earlier.get(name);
    if (twin !== undefined && typeof key.value === 'string')
      yield doubt(`${spelling} replaces ${twin} above it, which is IGNORED: join the two`);
    earlier.set(name, spelling);
    const lost = isBlank(value) && lostByBlank(here);
    if (lost) {
      const fix =
        isNode(value) && value.comment
          ? 'put a text that starts with # in double quotes'
          : 'fill it in, or write null';
      yield doubt(`${name} is blank, so ${lost}: ${fix}`);
    }
    if (!DATA_KEYS.has(name)) yield* doubtsIn(value, here);
  }
}

function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.value === null && !node.source);
}

function lostByBlank(path: Path): string | undefined {
  if (path.includes('expect') || ['max_handoffs', 'first_speaker'].includes(String(path.at(-1))))
    return 'it is NOT CHECKED';
  return NAMES_AGENT.test(path.join('.')) ? 'it names NO AGENT' : undefined;
}

/** Checks that every call satisfies. On a turn, `tools: []` is not one: it forbids any call. */
export function emptyChecks(written: Mapping): Problem[] {
  const isEmpty = (value: unknown) =>
    (Array.isArray(value) || isMapping(value)) && Object.keys(value).length === 0;
  const turns = Array.isArray(written.turns) ? written.turns : [];
  const matchers = [
    ['expect', 'greeting'],
    ...turns.flatMap((_, index) => ['reply', 'heard'].map((key) => ['turns', index, 'expect', key])),
  ];
  return [
    ...EMPTY_IS_NO_CHECK.map((key) => ['expect', key]).filter((path) => isEmpty(valueAt(written, path))),
    ...matchers.map((path) => [...path, 'matches']).filter((path) => valueAt(written, path) === ''),
  ].map((path) => ({ path, message: 'is empty, so it CHECKS NOTHING: fill it in, or remove it' }));
}
