import { z } from 'zod';

const edit = z.object({
  op: z.enum(['replace', 'delete', 'insert']),
  sent: z.string(),
  heard: z.string(),
  entity: z
    .enum(['number', 'money', 'phone', 'date', 'time', 'email', 'code', 'name', 'negation'])
    .nullable(),
  cause: z.enum(['scripted', 'clipped', 'noise', 'loss', 'rate', 'split', 'late']).nullable(),
});

export const toolCallResult = z.object({
  name: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  result: z.unknown(),
  error: z.string().optional(),
});

const ms = z.number().nullable();

export const turnResult = z.object({
  sent: z.string(),
  transcribed: z.array(z.string()),
  heard: z.array(z.string()),
  /** Null where there is nothing to compare: a skipped line, or an agent that shows no transcript. */
  verdict: z.enum(['exact', 'formatting', 'mismatch']).nullable(),
  wer: z.number().nullable(),
  cer: z.number().nullable(),
  edits: z.array(edit),
  commits: z.array(z.object({ text: z.string(), at_ms: z.number(), reason: z.string() })),
  reply: z.string().nullable(),
  reply_played: z.string().nullable(),
  tool_calls: z.array(toolCallResult),
  timing: z.object({ speech_start_ms: ms, speech_end_ms: ms, endpoint_ms: ms, latency_ms: ms }),
  skipped: z.literal(true).optional(),
  merged_into: z.int().optional(),
});

export const checkResult = z.object({
  name: z.string(),
  /** From 1. Null for a check on the whole call. */
  turn: z.int().nullable(),
  status: z.enum(['passed', 'failed', 'unobserved']),
  expected: z.string(),
  actual: z.string(),
});

export type TurnResult = z.output<typeof turnResult>;
export type CheckResult = z.output<typeof checkResult>;
