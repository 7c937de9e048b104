import { z } from 'zod';
import { isMapping, type Mapping } from './merge.ts';
import { scenario } from './schema/scenario.ts';

/** The JSON Schema of a scenario file, for editors. */
export function scenarioJsonSchema(): Mapping {
  const { properties, $schema } = z.toJSONSchema(scenario, { io: 'input', unrepresentable: 'any' });
  const { turns, ...rest } = properties ?? {};
  const settings = {
    ...Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, mergeable(value)])),
    turns,
    matrix: { type: 'object', additionalProperties: { type: ['array', 'null'] } },
  };
  const refs = Object.fromEntries(Object.keys(settings).map((key) => [key, { $ref: `#/$defs/${key}` }]));
  return {
    $schema,
    title: 'audiosim scenario file',
    type: 'object',
    properties: {
      name: { type: 'string' },
      ...refs,
      scenarios: {
        type: 'array',
        minItems: 1,
        items: { type: 'object', properties: refs, additionalProperties: false },
      },
    },
    additionalProperties: false,
    anyOf: [
      { required: ['turns'] },
      { required: ['scenarios'] },
      { required: ['instructions'] },
      { required: ['caller'] },
    ],
    $defs: settings,
  };
}

/** A setting may be `null`, and may leave to the suite a key that it needs. */
function mergeable(schema: unknown): unknown {
  if (!isMapping(schema)) return schema;
  const { required: _, ...loose } = schema;
  if (isMapping(loose.properties)) {
    loose.properties = Object.fromEntries(
      Object.entries(loose.properties).map(([key, sub]) => [key, mergeable(sub)]),
    );
  }
  const forms = Array.isArray(loose.anyOf) ? loose.anyOf.map(mergeable) : undefined;
  return forms ? { ...loose, anyOf: forms } : { anyOf: [loose, { type: 'null' }] };
}
