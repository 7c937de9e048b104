import { z } from 'zod';
import { fromMs } from '../../clock/samples.ts';
import { duration, keys, probability } from './values.ts';

function between(minMs: number, maxMs: number) {
  const show = (ms: number) => (ms >= 1000 ? `${ms / 1000}s` : `${ms}ms`);
  return duration.refine(
    (samples) => samples >= fromMs(minMs) && samples <= fromMs(maxMs),
    `must be from ${show(minMs)} to ${show(maxMs)}`,
  );
}

/** Takes a preset's fault away. */
const none = z.literal('none');
const file = z.string().min(1);
const rateHz = z.literal([8000, 16_000, 24_000, 48_000]);

const noise = keys({
  kind: z.enum(['white', 'pink', 'brown', 'hum', 'babble']).optional(),
  file: file.optional(),
  snr_db: z.number().min(-30).max(90).optional().describe('Against active speech, over 300 to 3400 Hz'),
}).refine((given) => !(given.kind && given.file), 'takes a kind or a file, not both');

const loss = keys({
  rate: probability.optional().describe('The share of 20 ms packets that are lost'),
  burst: z.number().min(1).max(500).optional().describe('How many are lost in a row, on average'),
}).refine(
  ({ rate = 0, burst }) => burst === undefined || rate === 1 || rate <= burst / (burst + 1),
  'cannot lose that many packets in bursts that short: raise burst, or leave it out',
);

const stall = keys({
  duration: between(0, 60_000),
  at: duration.prefault(0).describe('Counted from the moment the line opens'),
  every: duration.optional(),
}).refine(
  (given) => given.every === undefined || given.every > given.duration,
  'needs an every that is longer than its duration',
);

const echo = keys({
  gain_db: z.number().min(-90).max(10).optional(),
  delay: between(20, 2000).optional(),
});

const mislabel = keys({ actual_hz: rateHz, label_hz: rateHz }).refine(
  (given) => given.actual_hz !== given.label_hz,
  'needs two different rates, such as { actual_hz: 8000, label_hz: 16000 }',
);

const direction = keys({
  preset: z.enum(['pstn', 'mobile', 'voip', 'speakerphone']).optional(),
  room: z.union([z.enum(['none', 'car', 'office', 'hall']), keys({ file })]).optional(),
  microphone: z.enum(['none', 'handset', 'headset', 'laptop']).optional(),
  echo: z.union([none, echo]).optional(),
  noise: z.union([none, noise]).optional(),
  gain_db: z.number().min(-90).max(60).optional(),
  clip_db: z.number().min(-60).max(0).optional().describe('The level in dBFS at which peaks are cut off'),
  codec: z.enum(['none', 'mulaw', 'alaw', 'opus']).optional(),
  opus_kbps: z.number().min(6).max(128).optional(),
  loss: loss.optional(),
  delay: between(0, 2000).optional(),
  jitter: between(0, 2000).optional().describe('The most that a packet is held back'),
  stall: stall.optional(),
  frame_size: between(5, 500).optional(),
  mislabel: mislabel.optional(),
  late_attach: duration.optional().describe('Nothing gets through for this long after the line opens'),
});

function hasItsCodec({ opus_kbps, codec, preset }: DirectionSettings): boolean {
  return opus_kbps === undefined || codec === 'opus' || (codec === undefined && preset === 'voip');
}

const needsOpus = { path: ['opus_kbps'], error: 'needs codec: opus' };

export const channel = keys({
  ...direction.shape,
  outbound: keys({
    ...direction.shape,
    echo: z
      .union([none, echo])
      .refine(
        (given): boolean => given === 'none',
        "cannot go towards the caller: the agent's own echo is channel.echo",
      )
      .optional(),
    playout_buffer: duration.optional().describe('Audio that a clear or a pause cannot reach'),
  })
    .refine(hasItsCodec, needsOpus)
    .optional(),
}).refine(hasItsCodec, needsOpus);

/** What the line does in one direction. */
export type DirectionSettings = z.output<typeof direction>;

export type ChannelSettings = z.output<typeof channel>;
