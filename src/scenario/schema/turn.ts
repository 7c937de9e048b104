import { z } from 'zod';
import { turnExpect } from './expect.ts';
import { lineLlm } from './llm.ts';
import { matcherKeys } from './matcher.ts';
import { dtmf, sound } from './sound.ts';
import { lineStt, mishearRule } from './stt.ts';
import { lineTts, speakingRate } from './tts.ts';
import { duration, keys, oneOrMany, probability, text } from './values.ts';

/** What a line does. Each has exactly one of these keys. */
export const ACTIONS = ['say', 'play', 'sound', 'dtmf', 'silence', 'mute', 'phantom', 'hangup'] as const;

const stretch = keys({
  file: z.string().min(1),
  channel: z.int().min(1).optional(),
  from: duration.optional(),
  to: duration.optional(),
});

const anchor = z.union([
  z.enum(['agent_done', 'agent_speaking', 'tool_started', 'caller_done', 'call_start']),
  keys({ agent_says: text.min(1) }),
]);

export const turn = keys({
  say: text.optional(),
  play: z
    .union([
      z
        .string()
        .min(1)
        .transform((file): z.output<typeof stretch> => ({ file })),
      stretch,
    ])
    .optional(),
  text: text.optional().describe('What the recording says'),
  sound: sound.optional(),
  dtmf: dtmf.optional(),
  silence: duration.optional(),
  mute: duration.optional().describe('No frames at all are sent for this long'),
  phantom: text.min(1).optional().describe('A transcript with no speech behind it'),
  hangup: z.literal(true).optional(),
  voice: z.string().optional(),
  rate: speakingRate.optional(),
  gain_db: z.number().min(-90).max(40).optional(),
  mishear: z.union([text, z.array(mishearRule)]).optional(),
  transcript: z
    .union([text, z.array(mishearRule)])
    .optional()
    .describe('What a realtime model reports as the transcript, where that is not what it understood'),
  stt: lineStt.optional(),
  llm: lineLlm.optional(),
  tts: lineTts.optional(),
  end_of_turn: oneOrMany(probability)
    .optional()
    .describe('One probability for each pause, then one for the end'),
  if: keys({ reply: keys(matcherKeys) }).optional(),
  start: keys({ after: anchor.default('agent_done'), by: duration.prefault(0) }).prefault({}),
  expect: turnExpect.prefault({}),
});

export type Turn = z.output<typeof turn>;
