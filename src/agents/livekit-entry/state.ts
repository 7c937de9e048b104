import { EventEmitter } from 'node:events';

const MAX_DEPTH = 12;

/** State that was not written to be graded, as data. It may hold agents, clients and cycles. */
export function plainState(
  value: unknown,
  isOpaque: (value: object) => boolean,
  parents: object[] = [],
): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  const isLive = value instanceof EventEmitter || value instanceof Promise || isOpaque(value);
  if (isLive || parents.includes(value) || parents.length > MAX_DEPTH) return `<${value.constructor?.name}>`;
  const plain = (item: unknown) => plainState(item, isOpaque, [...parents, value]);
  if (Array.isArray(value) || value instanceof Set) return [...value].map(plain);
  const isInstance = value.constructor !== Object && !(value instanceof Map);
  const fields: [unknown, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(
    fields
      .filter(([name]) => !(isInstance && String(name).startsWith('_')))
      .map(([name, item]) => [String(name), plain(item)]),
  );
}
