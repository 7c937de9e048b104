import { toMs } from '../../clock/samples.ts';
import { configError } from '../../errors/errors.ts';
import { readDuration } from '../../scenario/duration.ts';
import { suggest } from '../../scenario/schema/values.ts';

export const KINDS = ['pause', 'mishear', 'barge_in', 'late', 'line', 'tool'] as const;

export type Kind = (typeof KINDS)[number];

/** The furthest that a variation goes. */
export interface Bounds {
  readonly kinds: readonly Kind[];
  readonly pause_ms: number;
  readonly dictation_pause_ms: number;
  readonly late_ms: number;
  readonly delay_ms: number;
  readonly tool_ms: number;
  readonly snr_db: number;
  readonly loss: number;
  /** How many perturbations one call may have. */
  readonly at_once: number;
}

/** docs/search.md gives the reason for each default. */
const LIMITS = {
  pause: { field: 'pause_ms', usual: 400, min: 0, max: 10_000 },
  dictation_pause: { field: 'dictation_pause_ms', usual: 1000, min: 0, max: 10_000 },
  late: { field: 'late_ms', usual: 200, min: 0, max: 10_000 },
  delay: { field: 'delay_ms', usual: 150, min: 0, max: 2000 },
  tool: { field: 'tool_ms', usual: 3000, min: 0, max: 60_000 },
  snr_db: { field: 'snr_db', usual: 20, min: -30, max: 90 },
  loss: { field: 'loss', usual: 0.02, min: 0, max: 0.5 },
  at_once: { field: 'at_once', usual: 2, min: 1, max: 4 },
} as const;

/** Reads `--bound NAME=VALUE` and `--only KIND`. */
export function parseBounds(written: readonly string[] = [], only: readonly string[] = []): Bounds {
  const asked = only.flatMap((list) => list.split(',')).map((kind) => kind.trim());
  const unknown = asked.find((kind) => !(KINDS as readonly string[]).includes(kind));
  if (unknown !== undefined) {
    throw configError(`--only ${unknown}  is not a kind of variation: ${suggest(unknown, KINDS)}`);
  }
  const defaults = Object.values(LIMITS).map(({ field, usual }) => [field, usual] as const);
  const limits = Object.fromEntries([...defaults, ...written.map(parseBound)]) as Omit<Bounds, 'kinds'>;
  return { kinds: KINDS.filter((kind) => asked.length === 0 || asked.includes(kind)), ...limits };
}

function parseBound(argument: string): [field: string, value: number] {
  const [, name, text] = (/^([^=]+)=(.+)$/.exec(argument) ?? []).map((part) => part.trim());
  if (!name || !text) throw configError(`--bound ${argument}  needs a name and a value, as in pause=600ms`);
  if (!Object.hasOwn(LIMITS, name)) {
    throw configError(`--bound ${name}  is not a bound: ${suggest(name, Object.keys(LIMITS))}`);
  }
  const { field, min, max } = LIMITS[name as keyof typeof LIMITS];
  const unit = field.endsWith('_ms') ? 'ms' : '';
  const read = unit ? readDuration(text) : Number(text);
  if (typeof read === 'string') throw configError(`--bound ${name}  ${read}`);
  const value = unit ? Math.round(toMs(read)) : read;
  const isWhole = name !== 'at_once' || Number.isInteger(value);
  if (value >= min && value <= max && isWhole) return [field, value];
  throw configError(`--bound ${name}  must be from ${min} to ${max}${unit} (got ${text})`);
}
