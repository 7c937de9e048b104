import { z } from 'zod';
import { duration, keys, probability, text } from './values.ts';

export const mishearRule = z.union([
  keys({ replace: text.min(1), with: text }),
  keys({ drop: text.min(1) }),
  keys({ insert: text.min(1), after: text.min(1).optional() }),
]);

/** Ways to misbehave. They stand under `stt` for every line, or on one line. */
const faults = {
  late: duration.optional(),
  finals: z.enum(['split', 'duplicate', 'cumulative', 'empty', 'missing']).optional(),
  interims: z.enum(['revised', 'none']).optional(),
  stall: duration.optional(),
  disconnect: z.boolean().optional(),
};

export const lineStt = keys(faults);

export const stt = keys({
  latency: duration.prefault('250ms'),
  numbers: z.enum(['as_sent', 'digits', 'words', 'times']).default('as_sent'),
  error_rate: probability.default(0),
  mishear: z.array(mishearRule).default([]),
  ...faults,
});
