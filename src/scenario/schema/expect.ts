import { z } from 'zod';
import { matcherKeys } from './matcher.ts';
import { occurrence } from './occurrence.ts';
import { data, duration, keys, oneOrMany, suggest, text } from './values.ts';

function bounds<Limit extends z.ZodType<number>>(limit: Limit) {
  return keys({ min: limit.optional(), max: limit.optional() }).superRefine((value, context) => {
    const { min, max } = value as Bounds;
    if (min === undefined && max === undefined) {
      context.addIssue({ code: 'custom', message: 'needs min, max or both' });
    } else if (typeof min === 'number' && typeof max === 'number' && min > max) {
      context.addIssue({ code: 'custom', message: 'has a min above its max, so it could never hold' });
    }
  });
}

export interface Bounds {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

const range = bounds(duration);
const count = z.union([z.int().min(0), bounds(z.int().min(0))]);
const reply = z.union([z.literal('none'), keys({ ...matcherKeys, complete: z.boolean().optional() })]);
const heardAs = keys({ text: text.optional(), ...matcherKeys }).refine(
  (stated) => Object.keys(stated).length > 0,
  'is empty: fill it in, or write heard: any',
);
const tool = z.union([z.string().min(1), keys({ name: z.string().min(1), args: data.optional() })]);

/** On a turn they hold for that turn. On a call, a time holds for every turn and a count is the total. */
const measures = {
  endpoint: range.optional().describe("From the end of the line's speech to its last commit"),
  latency: range.optional().describe("From the end of the line's speech to the reply at the caller's ear"),
  yield: range.optional().describe('From the start of a barge-in until the agent is quiet'),
  talk_over: range.optional().describe('How long the caller and the agent both spoke'),
  dead_air: range.optional().describe('The longest silence while the caller waited for the agent'),
  reply_gap: range.optional().describe("The longest silence inside a reply, at the caller's ear"),
  state_mismatch: range.optional().describe("The longest that the agent's state and its audio disagreed"),
  early_cutoffs: count.optional().describe('Commits made before the caller had finished'),
  false_interruptions: count.optional().describe('Times the agent stopped for something that was no turn'),
  carried_over: count.optional().describe('Words heard that belong to another line, or were heard twice'),
  dtmf: z
    .string()
    .regex(/^[0-9A-D*#]*$/, 'must be keys out of 0-9, A-D, * and #')
    .optional()
    .describe('The keys that the agent received'),
  order: z.array(occurrence).min(1).optional(),
};

export const turnExpect = keys({
  heard: z.union([z.enum(['as_sent', 'any']), heardAs]).optional(),
  max_wer: z.number().min(0).optional(),
  turns: z.int().min(0).optional(),
  tools: z.array(tool).optional(),
  reply: reply.optional(),
  barge_in: z.enum(['yields', 'continues', 'resumes']).optional(),
  ...measures,
});

export const callExpect = keys({
  greeting: reply.optional(),
  required_events: z.array(occurrence).optional(),
  required_tools: z.array(tool).optional(),
  forbidden_tools: z.array(tool).optional(),
  state: data.optional(),
  ended_by: z.enum(['caller', 'agent', 'transfer']).optional(),
  ...measures,
});

export type TurnExpect = z.output<typeof turnExpect>;
export type CallExpect = z.output<typeof callExpect>;
export type ExpectedReply = z.output<typeof reply>;
export type ExpectedTool = z.output<typeof tool>;

const CHECK_NAMES = [
  ...new Set([...Object.keys(turnExpect.shape), ...Object.keys(callExpect.shape)]),
  'start',
  'audio',
  'max_handoffs',
  'agent_verdict',
];

const checkName = z.string().superRefine((name, context) => {
  if (CHECK_NAMES.includes(name)) return;
  context.addIssue({ code: 'custom', message: `${name} is not a check: ${suggest(name, CHECK_NAMES)}` });
});

export const knownFailure = keys({
  reason: text.min(1),
  checks: oneOrMany(checkName).refine((names) => names.length > 0, 'needs the name of at least one check'),
});
