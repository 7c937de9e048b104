import { isMapping, valueAt } from '../scenario/merge.ts';

/** What a template can name: the captures, `heard`, `result` and `error`. */
export type Values = ReadonlyMap<string, unknown>;

const PLACEHOLDER = /\{\s*([\p{L}_][\p{L}\p{N}_.:-]*)\s*\}/gu;

export function placeholdersOf(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].map((match) => match[1]!);
}

/** A field that the result lacks stays as written, so that it shows in the reply. */
export function fillText(template: string, values: Values): string {
  return template.replace(PLACEHOLDER, (written, name: string) => {
    const value = lookUp(name, values);
    return value === undefined ? written : asText(value);
  });
}

/** Fills every string inside `data`. One that is a single placeholder takes the type of its value. */
export function fillData(data: unknown, values: Values): unknown {
  if (Array.isArray(data)) return data.map((item) => fillData(item, values));
  if (isMapping(data)) {
    return Object.fromEntries(Object.entries(data).map(([key, field]) => [key, fillData(field, values)]));
  }
  if (typeof data !== 'string') return data;
  const [first] = data.matchAll(PLACEHOLDER);
  const whole = first?.[0] === data ? lookUp(first[1]!, values) : undefined;
  return whole === undefined ? fillText(data, values) : whole;
}

function lookUp(placeholder: string, values: Values): unknown {
  const [name, ...path] = placeholder.split('.');
  return valueAt(values.get(name!), path);
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join(', ');
  if (value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
