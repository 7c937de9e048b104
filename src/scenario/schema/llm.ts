import { z } from 'zod';
import { data, duration, keys, oneOrMany, text } from './values.ts';

const patterns = oneOrMany(text.min(1)).optional();

const rule = keys({
  when: patterns.describe("Matched against the caller's words"),
  asked: patterns.describe('Matched against the instructions of a reply that the agent asks for itself'),
  side: patterns.describe("Matched against the prompt of a side request, such as a classifier's"),
  in: oneOrMany(z.string().min(1)).optional().describe('Only in this agent, task or Flows node'),
  say_first: text.optional().describe('Said as the first tool is called'),
  call: oneOrMany(keys({ name: z.string().min(1), args: data.default({}) })).default([]),
  say: text.optional(),
  json: data.optional().describe('In place of say, for structured output'),
  on_error: text.optional().describe('Said instead when a tool fails'),
});

/** They stand under `llm` for every reply, or on a line for the replies that follow it. */
const timing = {
  pace: duration.optional().describe('The time for each word. Without it the reply comes at once'),
  stall: duration.optional().describe('The reply stops for this long'),
  fault: z.enum(['fails']).optional(),
  fault_after: z.int().min(0).optional().describe('How many words come before the stall or the fault'),
  fault_times: z.int().min(1).optional().describe('How many requests after each line stall or fail'),
};

export const lineLlm = keys({ think: duration.optional(), ...timing });

export const llm = keys({
  think: duration.prefault('300ms'),
  ...timing,
  greeting: text.optional(),
  rules: z.array(rule).default([]),
  otherwise: text.default('Sorry, could you say that again?'),
});

const toolMock = keys({
  takes: duration.prefault(0),
  returns: z.unknown().optional(),
  fails: text.optional(),
  ends_call: z.enum(['hangup', 'transfer']).optional(),
});

/** `null` clears a mock, the module's too, so that the real tool runs. */
export const tools = z.record(z.string(), toolMock.nullable());

export type LlmSettings = z.output<typeof llm>;
export type LlmTiming = z.output<typeof lineLlm>;
export type LlmRule = z.output<typeof rule>;
export type ToolMocks = z.output<typeof tools>;
