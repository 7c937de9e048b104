// Answers that have the shape of a JSON Schema.
import { isMapping, valueAt } from '../scenario/merge.ts';

/** Deeper than any schema that does not refer to itself. */
const MAX_DEPTH = 12;

function resolved(schema: unknown, root: unknown): Record<string, unknown> {
  if (!isMapping(schema)) return {};
  if (typeof schema.$ref !== 'string') return schema;
  const target = valueAt(root, schema.$ref.split('/').slice(1));
  return isMapping(target) ? target : {};
}

/** Every word that some field of the schema may be set to. */
export function choicesIn(schema: unknown): string[] {
  if (typeof schema !== 'object' || !schema) return [];
  return Object.entries(schema).flatMap(([key, field]) =>
    key === 'enum' && Array.isArray(field)
      ? field.filter((each) => typeof each === 'string')
      : choicesIn(field),
  );
}

/** The emptiest value that the schema allows. `choice` is taken wherever it is one, and is given full weight. */
export function emptiest(root: unknown, choice = choicesIn(root)[0]): unknown {
  function valueOf(written: unknown, name: string, depth: number): unknown {
    const schema = resolved(written, root);
    const { properties, anyOf = schema.oneOf ?? schema.allOf, enum: choices } = schema;
    if (depth > MAX_DEPTH) return null;
    if ('const' in schema) return schema.const;
    if (Array.isArray(choices)) return choices.includes(choice) ? choice : choices[0];
    if (Array.isArray(anyOf)) return valueOf(anyOf[0], name, depth + 1);
    const [type = isMapping(properties) ? 'object' : 'null'] = [schema.type ?? []].flat() as string[];
    if (type === 'number' || type === 'integer') return name === choice ? 1 : (schema.minimum ?? 0);
    if (type !== 'object') return { string: '', boolean: false, array: [] }[type] ?? null;
    const fields = Object.entries(isMapping(properties) ? properties : {});
    // A yes-or-no question's scale, or a score's, starts at its lowest level.
    const isScale = fields.length > 1 && fields.every(([key], index) => key === String(index));
    return Object.fromEntries(
      fields.map(([key, field]) => [key, isScale ? Number(key === '0') : valueOf(field, key, depth + 1)]),
    );
  }
  return valueOf(root, '', 0) ?? {};
}

/** The schema that OpenAI's `response_format` asks for, if it asks for JSON. */
export function schemaIn(responseFormat: unknown): unknown {
  if (!isMapping(responseFormat) || responseFormat.type === 'text') return undefined;
  return valueAt(responseFormat, ['json_schema', 'schema']) ?? {};
}
