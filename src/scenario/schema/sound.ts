import { z } from 'zod';
import { fromMs } from '../../clock/samples.ts';
import { duration, keys } from './values.ts';

const kind = z.enum(['cough', 'throat_clearing', 'laugh', 'door', 'typing', 'music', 'talk']);

const length = duration.refine(
  (samples) => samples >= fromMs(50) && samples <= fromMs(300_000),
  'must be from 50ms to 5min',
);

export const sound = z.union([
  kind.transform((name) => ({ kind: name, duration: undefined })),
  keys({ kind, duration: length.optional() }),
]);

const digits = z.string().regex(/^[0-9A-D*#]{1,100}$/, 'must be up to 100 keys out of 0-9, A-D, * and #');

export const dtmf = z.union([
  digits.transform((keyed) => ({ digits: keyed, as: 'both' as const })),
  keys({ digits, as: z.enum(['tones', 'events', 'both']).default('both') }),
]);
