import { fromMs, type Samples } from '../clock/samples.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';

/** Every number that turn-taking depends on. */
export interface TurnTaking {
  readonly vadOnset: Samples;
  readonly vadSilence: Samples;
  readonly minDelay: Samples;
  readonly maxDelay: Samples;
  /** How long after speech a turn that already has words waits for the final of its last stretch. */
  readonly finalWait: Samples;
  /** What the delay counts from when the VAD missed the speech. */
  readonly unheardFrom: 'words' | 'transcript';
  readonly minDuration: Samples;
  /** Whether the silence before the VAD stops counts towards `minDuration`. */
  readonly countsSilence: boolean;
  readonly minWords: number;
  /** Without one, an interruption is for good. */
  readonly falseTimeout: Samples | undefined;
}

const PROFILES = {
  // The defaults of @livekit/agents 1.9.
  livekit: {
    vadOnset: fromMs(50),
    vadSilence: fromMs(250),
    minDelay: fromMs(500),
    maxDelay: fromMs(3000),
    finalWait: 0,
    unheardFrom: 'words',
    minDuration: fromMs(500),
    countsSilence: true,
    minWords: 0,
    falseTimeout: fromMs(2000),
  },
  // pipecat-ai 1.14 with its speech-timeout strategy: 200 ms for the VAD to stop, then 600 ms.
  pipecat: {
    vadOnset: fromMs(200),
    vadSilence: fromMs(200),
    minDelay: fromMs(800),
    maxDelay: fromMs(3200),
    finalWait: fromMs(1000),
    unheardFrom: 'transcript',
    minDuration: fromMs(200),
    countsSilence: false,
    minWords: 0,
    falseTimeout: undefined,
  },
} as const satisfies Record<string, TurnTaking>;

export function turnTakingOf(scenario: Pick<Scenario, 'endpointing' | 'interruption'>): TurnTaking {
  const { endpointing, interruption } = scenario;
  const profile = PROFILES[endpointing.profile ?? 'livekit'];
  const minDelay = endpointing.min_delay ?? profile.minDelay;
  return {
    ...profile,
    minDelay,
    maxDelay: Math.max(minDelay, endpointing.max_delay ?? profile.maxDelay),
    minDuration: interruption.min_duration ?? profile.minDuration,
    minWords: interruption.min_words ?? profile.minWords,
    falseTimeout: interruption.false_timeout ?? profile.falseTimeout,
  };
}
