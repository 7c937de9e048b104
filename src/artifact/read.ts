import type { z } from 'zod';
import { configError } from '../errors/errors.ts';
import { MEGABYTE, readText } from '../files/read.ts';
import { BASELINE_KIND, type Baseline, baseline, baselineOf } from './baseline.ts';
import { RUN_KIND, type Run, run } from './run.ts';

/** Just under the longest string that Node can hold. */
const MAX_BYTES = 500 * MEGABYTE;
const MAKE_A_RUN = 'audiosim run --output FILE';

export function readRun(path: string): Run {
  const stored = readStored(path);
  if (stored.kind === RUN_KIND) return stored;
  throw configError(`${path}  is a baseline, but a whole run is needed: make one with ${MAKE_A_RUN}`);
}

/** A run serves as a baseline too. */
export function readBaseline(path: string): Baseline {
  const stored = readStored(path);
  return stored.kind === RUN_KIND ? baselineOf(stored.cases) : stored;
}

function readStored(path: string): Run | Baseline {
  const value = parse(readText(path, MAX_BYTES), path);
  const kind = typeof value === 'object' && value !== null && 'kind' in value ? value.kind : undefined;
  if (kind === RUN_KIND) return checked(run, value, path);
  if (kind === BASELINE_KIND) return checked(baseline, value, path);
  if (typeof kind === 'string' && /^audiosim\.(run|baseline)\.v\d+$/.test(kind)) {
    throw configError(`${path}  is in a later format (${kind}) than this audiosim reads: upgrade audiosim`);
  }
  throw configError(`${path}  is neither a run nor a baseline: make a run with ${MAKE_A_RUN}`);
}

function parse(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
    const conflict = text.search(/^<{7} /m);
    if (conflict >= 0)
      throw configError(
        `${path}:${lineAt(conflict)}  holds a merge conflict: resolve it, or make the file again`,
      );
    if (!text.trim()) throw configError(`${path}:1  is empty: make it again`);
    if (!text.trimStart().startsWith('{')) {
      throw configError(
        `${path}:1  is not JSON, so neither a run nor a baseline: make a run with ${MAKE_A_RUN}`,
      );
    }
    const offset = Number(/position (\d+)/.exec(String(error))?.[1] ?? text.length);
    const fault = offset >= text.trimEnd().length ? 'is truncated' : 'is damaged';
    throw configError(
      `${path}:${lineAt(offset)}  ${fault}, so it is not valid JSON: restore it, or make it again`,
    );
  }
}

/** The value itself is kept, with any fields that a later release has added. */
function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, path: string): z.output<Schema> {
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return value as z.output<Schema>;
  throw configError(
    `${path}  is damaged at ${issue.path.join('.')} (${issue.message}): restore it, or make it again`,
  );
}
