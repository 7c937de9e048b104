import { z } from 'zod';
import { matcherKeys } from './matcher.ts';
import { data, duration, keys, text } from './values.ts';

const range = keys({ min: duration.optional(), max: duration.optional() });
const reply = keys({ ...matcherKeys, complete: z.boolean().optional() });
const tool = z.union([z.string(), keys({ name: z.string(), args: data.optional() })]);
const occurrence = z.union([z.string(), data]);

export const turnExpect = keys({
  heard: z.union([z.enum(['as_sent', 'any']), keys({ text: text.optional(), ...matcherKeys })]).optional(),
  max_wer: z.number().min(0).optional(),
  turns: z.int().min(0).optional(),
  reply: reply.optional(),
  tools: z.array(tool).optional(),
  endpoint: range.optional(),
  latency: range.optional(),
  barge_in: z.enum(['yields', 'continues', 'resumes']).optional(),
  order: z.array(occurrence).optional(),
});

export const callExpect = keys({
  greeting: reply.optional(),
  required_events: z.array(occurrence).optional(),
  required_tools: z.array(tool).optional(),
  forbidden_tools: z.array(tool).optional(),
  order: z.array(occurrence).optional(),
  state: data.optional(),
  ended_by: z.enum(['caller', 'agent', 'transfer']).optional(),
});

export const knownFailure = keys({ reason: text.min(1), checks: z.array(z.string()).min(1) });
