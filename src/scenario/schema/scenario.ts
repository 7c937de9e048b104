import { z } from 'zod';
import { fromMs } from '../../clock/samples.ts';
import { agent } from './agent.ts';
import { channel } from './channel.ts';
import { callExpect, knownFailure } from './expect.ts';
import { llm, tools } from './llm.ts';
import { stt } from './stt.ts';
import { speakingRate, tts } from './tts.ts';
import { turn } from './turn.ts';
import { endpointing, interruption } from './turn-taking.ts';
import { data, duration, keys, oneOrMany, probability, text } from './values.ts';
import { voiceCommand } from './voice-command.ts';

export const MAX_CALL = fromMs(4 * 60 * 60_000);
export const PAST_MAX_CALL = 'past the limit of 4 hours: split the scenario';

const own = z.literal('own');
const DEFAULT_VOICE = 'rms';

const caller = keys({
  voice: z.union([z.string(), keys({ command: voiceCommand })]).default(DEFAULT_VOICE),
  rate: speakingRate.default(1),
  gain_db: z.number().min(-90).max(40).default(0),
  language: z.string().default('en'),
  attributes: z.record(z.string(), z.string()).default({}),
}).transform(({ voice, ...rest }) => ({
  ...rest,
  voice: typeof voice === 'string' ? voice : DEFAULT_VOICE,
  /** The program that speaks every line with no `voice` of its own. */
  voiceCommand: typeof voice === 'string' ? undefined : voice.command,
}));

/** One call, after its suite, matrix values and transport overrides are merged in. */
export const scenario = keys({
  label: text.min(1).optional(),
  tags: oneOrMany(z.string()).default([]),
  seed: z.int().default(0),
  draws_from: z.string().optional().describe('The id of the case whose random draws this one repeats'),
  now: z.string().default('2026-01-01T12:00:00Z'),
  timezone: z.string().default('UTC'),
  required_env: oneOrMany(z.string()).default([]),
  timeout: duration.prefault('15s'),
  linger: duration
    .prefault('3s')
    .describe('How long the caller stays on after the last reply, so that a late tool is seen'),
  first_speaker: z.enum(['agent', 'caller']).optional(),
  max_handoffs: z.int().min(0).optional(),
  min_pass_rate: probability.optional(),
  userdata: z.unknown().optional(),
  agent: agent.prefault({}),
  caller: caller.prefault({}),
  endpointing: endpointing.prefault({}),
  interruption: interruption.prefault({}),
  stt: z.union([own, stt]).prefault({}),
  tts: z.union([own, tts]).prefault({}),
  llm: z.union([own, llm]).prefault({}),
  llm_latency: duration
    .optional()
    .describe('With llm: own, what each request costs on the virtual clock. Default: 300ms'),
  channel: channel.prefault({}),
  tools: tools.default({}),
  transports: z.record(z.string(), data).optional().describe('Overrides for one transport'),
  known_failure: knownFailure.optional(),
  turns: z.array(turn).min(1).max(1000),
  expect: callExpect.prefault({}),
});

/** Durations are samples, and defaults are filled in. */
export type Scenario = z.output<typeof scenario>;

/** A scenario as its author writes it. */
export type ScenarioInput = z.input<typeof scenario>;
