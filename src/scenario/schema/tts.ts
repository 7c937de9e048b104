import { z } from 'zod';
import { duration, keys } from './values.ts';

export const speakingRate = z.number().min(0.5).max(2);

/** They stand under `tts` for every reply, or on a line for what the agent says after it. */
const faults = {
  latency: duration.optional(),
  fault: z.enum(['silent', 'fails']).optional(),
};

export const lineTts = keys(faults);

export const tts = keys({
  voice: z.string().default('slt'),
  rate: speakingRate.default(1),
  ...faults,
});

export type TtsSettings = z.output<typeof tts>;
