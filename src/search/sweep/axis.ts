import { toMs } from '../../clock/samples.ts';
import { scenarioKeyOf } from '../../endpointing/framework-options.ts';
import { configError } from '../../errors/errors.ts';
import { readDuration } from '../../scenario/duration.ts';

const MAX_POINTS = 500;

/** A duration is a number of milliseconds. */
export type Value = number | string;

/** One `--vary`. */
export interface Axis {
  readonly key: string;
  readonly unit: 'ms' | null;
  readonly values: readonly Value[];
  /** How finely a boundary is found. Null for a list, which has nothing between its values. */
  readonly resolution: number | null;
}

const FORMS = 'write KEY=FROM..TO:STEP or KEY=a,b,c, as in endpointing.min_delay=300ms..1.5s:200ms';
const NUMBER = /^-?(?:\d+(?:\.\d+)?|\.\d+)$/;
const RANGE = /^(-?[\d.]*\d\s*[a-z]*)\s*\.\.\s*([^:]*)(?::(.*))?$/i;

export function parseAxes(written: readonly string[]): Axis[] {
  const axes = written.map(parseAxis);
  const twice = axes.find(({ key }, index) => axes.findIndex((other) => other.key === key) < index);
  if (twice) throw configError(`--vary ${twice.key}  is given twice: keep one`);
  const points = axes.reduce((product, { values }) => product * values.length, 1);
  if (points > MAX_POINTS) {
    throw configError(
      `--vary  makes ${points} combinations, over the limit of ${MAX_POINTS}: take longer steps, or vary fewer keys`,
    );
  }
  return axes;
}

/** As `--set` takes it. */
export function settingOf({ key, unit }: Axis, value: Value): string {
  return `${key}=${value}${unit ?? ''}`;
}

/** Rids a sum or a product of its binary rounding error. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

function parseAxis(argument: string): Axis {
  const [, name, text] = (/^([^=]+)=(.+)$/s.exec(argument) ?? []).map((part) => part.trim());
  if (!name || !text) throw configError(`--vary ${argument}  needs a key and its values: ${FORMS}`);
  const key = scenarioKeyOf(name, '--vary');
  const refuse = (why: string) => configError(`--vary ${name}  ${why}`);
  const [, from, to, step] = RANGE.exec(text) ?? [];
  if (from === undefined) return listAxis(key, text, refuse);
  if (!to || !step) throw refuse(`needs an end and a step (got ${text}): ${FORMS}`);
  const parts = [from, to, step].map((part) => part.trim());
  return rangeAxis(key, parts, refuse);
}

function listAxis(key: string, text: string, refuse: (why: string) => Error): Axis {
  const items = [...new Set(text.split(',').map((item) => item.trim()))];
  if (items.includes('')) throw refuse(`has an empty value (got ${text}): ${FORMS}`);
  const durations = items.map(readDuration).filter((read) => typeof read === 'number');
  if (durations.length === items.length && items.some((item) => item !== '0')) {
    return { key, unit: 'ms', values: [...new Set(durations.map(toMs))], resolution: null };
  }
  // 0042 is a code, and keeps its zeros.
  const values = items.map((item) => (String(Number(item)) === item ? Number(item) : item));
  return { key, unit: null, values, resolution: null };
}

function rangeAxis(key: string, parts: readonly string[], refuse: (why: string) => Error): Axis {
  const isPlain = parts.every((part) => NUMBER.test(part));
  const [from = 0, to = 0, step = 0] = parts.map((part, index) => {
    if (isPlain) return Number(part);
    const read = readDuration(part);
    if (typeof read === 'number') return toMs(read);
    throw refuse(`has ${['a start', 'an end', 'a step'][index]} that ${read}`);
  });
  if (step <= 0) throw refuse(`needs a step above 0 (got ${parts[2]})`);
  if (to < from) throw refuse(`ends before it starts: write ${parts[1]}..${parts[0]}:${parts[2]}`);
  const steps = Math.ceil(tidy((to - from) / step));
  if (steps >= MAX_POINTS) {
    throw refuse(`makes ${steps + 1} values, over the limit of ${MAX_POINTS}: take a longer step`);
  }
  const decimals = Math.max(...parts.map((part) => part.split('.')[1]?.length ?? 0));
  const values = Array.from({ length: steps }, (_, index) => Number((from + index * step).toFixed(9)));
  const resolution = isPlain && decimals > 0 ? 10 ** -(decimals + 1) : 1;
  return { key, unit: isPlain ? null : 'ms', values: [...values, to], resolution };
}
