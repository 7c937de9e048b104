import { z } from 'zod';
import { duration, keys } from './values.ts';

// No defaults here: a key that is left out leaves the agent's own setting alone.

export const endpointing = keys({
  profile: z.enum(['livekit', 'pipecat']).optional(),
  vad: z.enum(['energy', 'silero']).optional(),
  turn_detector: z.enum(['none', 'scripted', 'own']).optional(),
  min_delay: duration.optional(),
  max_delay: duration.optional(),
});

export const interruption = keys({
  min_duration: duration.optional(),
  min_words: z.int().min(0).optional(),
  false_timeout: duration.optional(),
});
