export type Mapping = Record<string, unknown>;

export type Path = readonly (string | number)[];

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Values that are the user's own data: the nearer one wins whole, and a `null` in it is a value. */
const WHOLE = /^(userdata\0[^\0]+|expect\0state\0[^\0]+|tools\0[^\0]+\0returns|agent\0metadata\0[^\0]+)$/;

/** The part of `path` that leads to a value of the user's own, if it passes through one. */
export function wholeValueOn(path: Path): Path | undefined {
  return path.map((_, depth) => path.slice(0, depth + 1)).find((start) => WHOLE.test(start.join('\0')));
}

/** A `null` here clears the module's mock as well, so it has to reach the call. */
const CLEARS_TOOL = /^tools\0[^\0]+$/;

/** The nearer setting wins, key by key, and `null` removes one. Lists are replaced whole. */
export function applyOverrides(base: Mapping, nearer: Mapping, path: Path = []): Mapping {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(nearer)) {
    if (value === undefined) continue;
    const here = [...path, key];
    // Overrides for a transport keep their nulls until that transport is chosen.
    const deferred = here[0] === 'transports' && here.length > 2;
    const name = (deferred ? here.slice(2) : here).join('\0');
    const before = merged.get(key);
    if (WHOLE.test(name)) merged.set(key, value);
    else if (isMapping(value)) merged.set(key, applyOverrides(isMapping(before) ? before : {}, value, here));
    else if (value === null && !deferred && !CLEARS_TOOL.test(name)) merged.delete(key);
    else merged.set(key, value);
  }
  return Object.fromEntries(merged);
}

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Mapping)[step];
  }
  return value;
}

/** A copy with the value at `path` replaced, or removed when it is undefined. */
export function withValueAt(root: unknown, path: Path, value: unknown): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (Array.isArray(root) && typeof step === 'number') {
    const item = withValueAt(root[step], rest, value);
    return item === undefined ? root.toSpliced(step, 1) : root.toSpliced(step, 1, item);
  }
  if (value === undefined && valueAt(root, path) === undefined) return root;
  const entries = new Map(Object.entries(isMapping(root) ? root : {}));
  const field = withValueAt(entries.get(String(step)), rest, value);
  if (field === undefined) entries.delete(String(step));
  else entries.set(String(step), field);
  return Object.fromEntries(entries);
}
