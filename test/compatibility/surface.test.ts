import { resolve } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod';
import { baseline } from '../../src/artifact/baseline.ts';
import { run } from '../../src/artifact/run.ts';
import { COMMANDS } from '../../src/cli/commands.ts';
import { scenario } from '../../src/scenario/schema/scenario.ts';
import { publicDeclarations } from './declarations.ts';

// A line may be added to these snapshots. One that changes or goes breaks someone's program.

test.each(['index', 'livekit', 'vitest'])('the types exported by %s are as released', async (entry) => {
  await expect(publicDeclarations(resolve(`dist/${entry}.d.ts`))).toMatchFileSnapshot(`surface/${entry}.txt`);
});

function usage(command: Command, prefix: string): string[] {
  const names = [command.name(), ...command.aliases()].join('|');
  const operands = command.registeredArguments.map((each) =>
    each.required ? ` <${each.name()}>` : ` [${each.name()}]`,
  );
  const path = `${prefix}${names}`;
  return [
    path + operands.join(''),
    ...command.options.map(({ flags }) => `${path} ${flags}`),
    ...command.commands.flatMap((child) => usage(child, `${path} `)),
  ];
}

test('the commands and flags are as released', async () => {
  const program = new Command('audiosim');
  for (const register of COMMANDS) register(program);
  await expect(`${usage(program, '').sort().join('\n')}\n`).toMatchFileSnapshot('surface/commands.txt');
});

interface Schema {
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
}

function fields(schema: Schema, path: string): string[] {
  const { properties = {}, additionalProperties: rest, items, anyOf = [] } = schema;
  return [
    ...(schema.enum ?? ('const' in schema ? [schema.const] : [])).map(
      (value) => `${path} = ${JSON.stringify(value)}`,
    ),
    ...Object.entries(properties).flatMap(([key, child]) => [
      `${path}.${key}`,
      ...fields(child, `${path}.${key}`),
    ]),
    ...(typeof rest === 'object' ? fields(rest, `${path}.*`) : []),
    ...(items ? fields(items, `${path}[]`) : []),
    ...anyOf.flatMap((form) => fields(form, path)),
  ];
}

test.each(Object.entries({ scenario, run, baseline }))(
  'the keys of a %s are as released',
  async (name, schema) => {
    const json = toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Schema;
    await expect(`${[...new Set(fields(json, name))].sort().join('\n')}\n`).toMatchFileSnapshot(
      `surface/${name}.txt`,
    );
  },
);
