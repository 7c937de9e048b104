// Each vendor's options for turn detection, as its API and its SDKs write them.
import { fromMs } from '../clock/samples.ts';
import { isMapping, type Mapping } from '../scenario/merge.ts';
import type { Detection } from './messages.ts';

/** OpenAI's published defaults. It does not publish the onset. */
export const SERVER_VAD: Detection = {
  onset: fromMs(50),
  padding: fromMs(300),
  silence: fromMs(500),
  isSilenceKnown: true,
  responds: true,
  interrupts: true,
};
/** By `eagerness`. */
export const LONGEST_SILENCE = { low: fromMs(8000), medium: fromMs(4000), high: fromMs(2000) };

/** For a vendor that publishes no defaults, or whose options are not read. */
export const GUESSED: Detection = { ...SERVER_VAD, isSilenceKnown: false };

/** Protobuf's JSON takes a name in either case, and each SDK has its own habit. */
export function field(holder: unknown, camelName: string): unknown {
  if (!isMapping(holder)) return undefined;
  return holder[camelName] ?? holder[camelName.replace(/[A-Z]/g, (upper) => `_${upper.toLowerCase()}`)];
}

function duration(holder: unknown, camelName: string) {
  const ms = field(holder, camelName);
  return typeof ms === 'number' ? fromMs(ms) : undefined;
}

export function openAiDetection(options: Mapping | null): Detection | null {
  if (!options) return null;
  const common = {
    ...SERVER_VAD,
    responds: options.create_response !== false,
    interrupts: options.interrupt_response !== false,
  };
  if (options.type === 'semantic_vad') {
    const { eagerness } = options;
    const longestSilence =
      LONGEST_SILENCE[eagerness === 'low' || eagerness === 'high' ? eagerness : 'medium'];
    return { ...common, isSilenceKnown: false, longestSilence };
  }
  return {
    ...common,
    padding: duration(options, 'prefixPaddingMs') ?? common.padding,
    silence: duration(options, 'silenceDurationMs') ?? common.silence,
    idleTimeout: duration(options, 'idleTimeoutMs'),
  };
}

export function geminiInterrupts(realtimeInputConfig: unknown): boolean {
  return field(realtimeInputConfig, 'activityHandling') !== 'NO_INTERRUPTION';
}

export function geminiDetection(realtimeInputConfig: unknown): Detection | null {
  const options = field(realtimeInputConfig, 'automaticActivityDetection');
  if (field(options, 'disabled') === true) return null;
  const silence = duration(options, 'silenceDurationMs');
  // Despite its name, this is how long speech must last.
  const onset = duration(options, 'prefixPaddingMs') ?? GUESSED.onset;
  return {
    ...GUESSED,
    onset,
    silence: silence ?? GUESSED.silence,
    isSilenceKnown: silence !== undefined,
    interrupts: geminiInterrupts(realtimeInputConfig),
  };
}
