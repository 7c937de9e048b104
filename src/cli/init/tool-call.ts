import { emptiest } from '../../llm-fake/shapes.ts';
import { isMapping, type Mapping, valueAt } from '../../scenario/merge.ts';

/** A caller's line that asks for a tool, and the rule's side of it. */
export interface ToolCallSample {
  readonly line: string;
  readonly pattern: string;
  /** As the rule writes them, and as the tool must get them. */
  readonly args: Mapping;
  readonly expected: Mapping;
}

const BY_FORMAT: Readonly<Record<string, string>> = {
  date: '2030-01-15',
  time: '15:00:00',
  'date-time': '2030-01-15T15:00:00Z',
  email: 'sam@example.com',
  uri: 'https://example.com',
  uuid: '00000000-0000-4000-8000-000000000000',
};
const SPOKEN = {
  number: { words: 'fifteen', value: 15, capture: '{count:number}', argument: '{count}' },
  string: { words: 'Boston', value: 'Boston', capture: '{words}', argument: '{words}' },
};

/** Fills the required arguments of the tool's JSON Schema. The caller says one of them, if any can be said. */
export function sampleCall(name: string, schema: unknown): ToolCallSample {
  const words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? ['help']).join(' ').toLowerCase();
  const required = [valueAt(schema, ['required']) ?? []].flat();
  const schemaOf = (key: string) => valueAt(schema, ['properties', key]);
  const fields = Object.entries(emptiest(schema) as Mapping).filter(([key]) => required.includes(key));
  const args = Object.fromEntries(fields.map(([key, value]) => [key, filled(value, schemaOf(key))]));
  for (const [key] of fields) {
    const spoken = spokenFor(schemaOf(key));
    if (!spoken) continue;
    return {
      line: `Please ${words} for ${spoken.words}`,
      pattern: `${words} for ${spoken.capture}`,
      args: { ...args, [key]: spoken.argument },
      expected: { [key]: spoken.value },
    };
  }
  return { line: `Please ${words}`, pattern: words, args, expected: {} };
}

/** Puts a plausible value for each empty string. */
function filled(value: unknown, schema: unknown): unknown {
  if (value === '') return BY_FORMAT[String(valueAt(schema, ['format']))] ?? 'example';
  if (!isMapping(value)) return value;
  const inner = (key: string) => filled(value[key], valueAt(schema, ['properties', key]));
  return Object.fromEntries(Object.keys(value).map((key) => [key, inner(key)]));
}

function spokenFor(schema: unknown): (typeof SPOKEN)[keyof typeof SPOKEN] | undefined {
  if (!isMapping(schema) || ['enum', 'const', 'format', 'pattern'].some((key) => key in schema))
    return undefined;
  if (schema.type === 'string') return SPOKEN.string;
  const { value } = SPOKEN.number;
  const fits = !(Number(schema.minimum) > value || Number(schema.maximum) < value);
  return (schema.type === 'integer' || schema.type === 'number') && fits ? SPOKEN.number : undefined;
}
