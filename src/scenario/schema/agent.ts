import { z } from 'zod';
import { data, keys } from './values.ts';

export const agent = keys({
  module: z
    .string()
    .optional()
    .describe('A TypeScript, JavaScript or Python file that builds the agent under test'),
  python: z
    .string()
    .min(1)
    .optional()
    .describe("The interpreter for a Python module. Default: the project's .venv, else python3"),
  name: z.string().optional().describe("A running LiveKit worker's agent name"),
  metadata: z.union([z.string(), data]).optional().describe("The metadata of the worker's job"),
});
