import { isMapping, type Path, withValueAt } from './merge.ts';

const PATH_KEYS = new Set(['file', 'play', 'module', 'entry']);
const DATA_KEYS = new Set([
  'userdata',
  'args',
  'returns',
  'metadata',
  'attributes',
  'expect',
  'facts',
  'tags',
]);

/** Every place in a scenario that names a file. `prefix` is where `value` stands in the scenario. */
export function fileKeys(value: unknown, prefix: Path = []): { path: Path; file: string }[] {
  if (prefix.some((step) => DATA_KEYS.has(String(step)))) return [];
  const key = String(prefix.at(-1));
  if (typeof value === 'string') {
    // A bare `python3` is a command, to be looked up on the PATH.
    const isFile = PATH_KEYS.has(key) || (key === 'python' && /[\\/]/.test(value));
    const isFolder = key === 'model' && prefix.at(-2) === 'stt' && value.startsWith('.');
    return isFile || isFolder ? [{ path: prefix, file: value }] : [];
  }
  const children = Array.isArray(value)
    ? [...value.entries()]
    : isMapping(value)
      ? Object.entries(value)
      : [];
  return children.flatMap(([step, child]) => fileKeys(child, [...prefix, step]));
}

/** A copy with every path in it rewritten, for a scenario that moves to another folder. */
export function mapFiles<T>(value: T, rewrite: (file: string) => string, prefix: Path = []): T {
  let mapped: unknown = value;
  for (const { path, file } of fileKeys(value, prefix)) {
    mapped = withValueAt(mapped, path.slice(prefix.length), rewrite(file));
  }
  return mapped as T;
}
