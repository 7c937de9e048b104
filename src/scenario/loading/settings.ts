import { configError } from '../../errors/errors.ts';
import { applyOverrides, type Mapping, type Path, valueAt, wholeValueOn, withValueAt } from '../merge.ts';
import { parseSource } from './document.ts';

/** One value for a dotted key, from `matrix` or `--set`. */
export interface Setting {
  readonly path: Path;
  readonly value: unknown;
  /** Where it was written. */
  readonly place: string;
}

/** Reads `channel.noise.snr_db` or `turns.2.start.by`. List items count from 1, as turns do. */
export function pathOf(key: string): Path {
  const attribute = /^(.*\battributes)\.(.+)$/.exec(key);
  if (attribute) return [...pathOf(attribute[1]!), attribute[2]!];
  return key
    .replace(/\[(\d+)\]/g, '.$1')
    .split('.')
    .map((step) => (/^\d+$/.test(step) ? Number(step) - 1 : step));
}

export function parseSetting(argument: string): Setting {
  const [, key, text] = /^([^=]+)=(.*)$/s.exec(argument) ?? [];
  if (!key || text === undefined) {
    throw configError(`--set ${argument}  needs a key and a value, as in --set endpointing.min_delay=800ms`);
  }
  const place = `--set ${key}`;
  const path = pathOf(key.trim());
  // As an unset variable leaves it. YAML would read it, or a lone comment, as null.
  if (/^\s*(#\S*\s*)?$/.test(text)) {
    throw configError(
      `${place}  has no value: give one, in quotes if it starts with #, or write ${key}=null to remove the key`,
    );
  }
  // Only what looks like YAML structure is read as such, so that a sentence with a colon stays a sentence.
  const isSentence = /\s/.test(text.trim()) && !/^\s*[[{"']/.test(text);
  return { path, place, value: isSentence ? text : parseSource(text, place, path).value };
}

/** Returns what is wrong as a string. */
export function applySettings(
  base: Mapping,
  settings: readonly Setting[],
  transport: string,
): Mapping | string {
  return settings.reduce<Mapping | string>(
    (so, setting) => (typeof so === 'string' ? so : applySetting(so, setting, transport)),
    base,
  );
}

/** A setting beats a transport's override of the same key, since it is the nearer one. */
function applySetting(base: Mapping, { path, value, place }: Setting, transport: string): Mapping | string {
  const written = withOverrideFolded(base, path[0]!, transport);
  const missing = path.findIndex(
    (step, depth) => typeof step === 'number' && valueAt(written, path.slice(0, depth + 1)) === undefined,
  );
  if (missing >= 0) {
    const list = valueAt(written, path.slice(0, missing));
    const size = Array.isArray(list) ? list.length : 0;
    return `${place}  ${path[missing - 1]} has ${size} items, counted from 1: name one of those`;
  }
  if (path.some((step) => typeof step === 'number'))
    return withValueAt(written, path, value ?? undefined) as Mapping;
  // An override would replace the user's data whole, and lose the fields beside this one.
  if (wholeValueOn(path)) return withValueAt(written, path, value) as Mapping;
  return applyOverrides(written, withValueAt({}, path, value) as Mapping);
}

/** So that a setting lands on what this transport would have run. */
function withOverrideFolded(written: Mapping, key: Path[number], transport: string): Mapping {
  const path = ['transports', transport, key];
  const override = valueAt(written, path);
  if (override === undefined) return written;
  return withValueAt(applyOverrides(written, { [key]: override }), path, undefined) as Mapping;
}
