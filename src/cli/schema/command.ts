import { Argument, type Command } from 'commander';
import { printJson } from '../output.ts';

const SCHEMAS = {
  scenario: async () => (await import('../../scenario/json-schema.ts')).scenarioJsonSchema(),
  run: async () => (await import('zod')).toJSONSchema((await import('../../artifact/run.ts')).run),
  baseline: async () =>
    (await import('zod')).toJSONSchema((await import('../../artifact/baseline.ts')).baseline),
};

export function registerSchema(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of a file format')
    .addArgument(new Argument('[format]').choices(Object.keys(SCHEMAS)).default('scenario'))
    .option('--json', 'the output is JSON either way')
    .action(async (format: keyof typeof SCHEMAS) => printJson(await SCHEMAS[format]()));
}
