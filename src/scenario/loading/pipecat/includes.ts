import { dirname, resolve } from 'node:path';
import { AudiosimError, configError } from '../../../errors/errors.ts';
import { isMapping, type Path } from '../../merge.ts';
import type { Source } from '../document.ts';

const MAX_VALUES = 500_000;
const MAX_NESTING = 16;
/** Pipecat reads only plain decimals as whole numbers. */
const NOT_DECIMAL = /^[-+]?0[\dxo]/;

/** The file as Pipecat reads it. `read` takes an absolute path. */
export function withIncludes(top: Source, file: string, read: (file: string) => Source): Source {
  const origins = new Map<string, Source>();
  let values = 0;

  const splice = (source: Source, chain: readonly string[], root: Path): unknown => {
    origins.set(root.join('\0'), source);
    const walk = (value: unknown, path: Path): unknown => {
      const refuse = (message: string) => configError(`${source.place(path)}  ${message}`);
      if (++values > MAX_VALUES)
        throw refuse(`takes the file past the limit of ${MAX_VALUES} values: include less, or split it`);
      if (Array.isArray(value)) return value.map((item, index) => walk(item, [...path, index]));
      if (isMapping(value))
        return Object.fromEntries(
          Object.entries(value).map(([key, item]) => [key, walk(item, [...path, key])]),
        );
      const { tag, source: written = '' } = source.scalarAt?.(path) ?? {};
      if (tag !== '!include') return typeof value === 'number' && NOT_DECIMAL.test(written) ? written : value;
      const target = resolve(dirname(chain.at(-1)!), written);
      if (chain.includes(target) || chain.length > MAX_NESTING)
        throw refuse(`!include ${written} includes itself, or nests over ${MAX_NESTING} deep: remove it`);
      let included: Source;
      try {
        included = read(target);
      } catch (error) {
        throw error instanceof AudiosimError ? refuse(`!include ${written} fails: ${error.message}`) : error;
      }
      return splice(included, [...chain, target], [...root, ...path]);
    };
    return walk(source.value, []);
  };

  return {
    value: splice(top, [file], []),
    place(path, part) {
      for (let depth = path.length - 1; depth > 0; depth--) {
        const origin = origins.get(path.slice(0, depth).join('\0'));
        if (origin) return origin.place(path.slice(depth), part);
      }
      return top.place(path, part);
    },
  };
}
