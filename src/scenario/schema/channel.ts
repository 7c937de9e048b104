import { duration, keys } from './values.ts';

export const channel = keys({
  outbound: keys({ playout_buffer: duration.optional() }).optional(),
});
