import { z } from 'zod';
import { readDuration } from '../duration.ts';
import { duration, keys, probability, suggest, text } from './values.ts';

const VENDORS = ['deepgram', 'assemblyai', 'speechmatics', 'openai', 'google', 'azure', 'aws'] as const;

export type Vendor = (typeof VENDORS)[number];

const latency = z
  .union([z.string(), z.number()])
  .transform((written, context) => {
    const name = String(written).trim().toLowerCase();
    const vendor = VENDORS.find((known) => known === name);
    if (vendor) return vendor;
    const read = readDuration(written);
    if (typeof read === 'number') return read;
    const message = /^[a-z]/.test(name)
      ? `must be a duration or a vendor's profile (got ${written}): ${suggest(name, VENDORS)}`
      : read;
    context.addIssue({ code: 'custom', message });
    return z.NEVER;
  })
  .describe(`From the end of speech to the final: a duration, or one of ${VENDORS.join(', ')}`);

export const mishearRule = z.union([
  keys({ replace: text.min(1), with: text }),
  keys({ drop: text.min(1) }),
  keys({ insert: text.min(1), after: text.min(1).optional() }),
]);

export type MishearRule = z.output<typeof mishearRule>;

/** Ways to misbehave. They stand under `stt` for every line, or on one line. */
const faults = {
  late: duration.optional().describe("The line's last words come in a final of their own, this much late"),
  finals: z.enum(['normal', 'split', 'duplicate', 'cumulative', 'empty', 'missing']).optional(),
  interims: z.enum(['normal', 'revised', 'none']).optional(),
  eager: z
    .enum(['sent', 'revised', 'withdrawn'])
    .optional()
    .describe('A preflight transcript comes before each final'),
  stall: duration.optional().describe('No interims, and every final comes this much late'),
  disconnect: z.boolean().optional().describe('The stream dies as the line starts'),
};

export const lineStt = keys({ latency: latency.optional(), ...faults });

export const stt = keys({
  model: z
    .string()
    .min(1)
    .optional()
    .describe("A real recogniser: whisper, a Whisper model's id on the Hugging Face hub, or its folder"),
  latency: latency.prefault('250ms'),
  numbers: z.enum(['as_sent', 'digits', 'words', 'times']).default('as_sent'),
  error_rate: probability.default(0).describe('The share of words that are heard as a sound-alike'),
  mishear: z.array(mishearRule).default([]),
  ...faults,
});

export type SttSettings = z.output<typeof stt>;
