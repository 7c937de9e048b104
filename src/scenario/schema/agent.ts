import { z } from 'zod';
import { data, keys } from './values.ts';

export const agent = keys({
  module: z.string().optional().describe('A file whose default export is the agent under test'),
  name: z.string().optional().describe("A running LiveKit worker's agent name"),
  metadata: z.union([z.string(), data]).optional().describe("The metadata of the worker's job"),
});
