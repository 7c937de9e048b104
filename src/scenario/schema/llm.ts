import { z } from 'zod';
import { data, duration, keys, oneOrMany, text } from './values.ts';

const rule = keys({
  when: oneOrMany(text.min(1)),
  say_first: text.optional().describe('Said as the first tool is called'),
  call: oneOrMany(keys({ name: z.string().min(1), args: data.default({}) })).default([]),
  say: text.optional(),
  on_error: text.optional().describe('Said instead when a tool fails'),
});

export const llm = keys({
  think: duration.prefault('300ms'),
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
export type LlmRule = z.output<typeof rule>;
export type ToolMocks = z.output<typeof tools>;
