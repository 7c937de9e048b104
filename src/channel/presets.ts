import { fromMs } from '../clock/samples.ts';
import { applyOverrides } from '../scenario/merge.ts';
import type { DirectionSettings } from '../scenario/schema/channel.ts';

const PRESETS: Record<NonNullable<DirectionSettings['preset']>, DirectionSettings> = {
  pstn: { codec: 'mulaw', noise: { kind: 'white', snr_db: 35 }, delay: fromMs(20) },
  mobile: {
    codec: 'alaw',
    noise: { kind: 'pink', snr_db: 20 },
    loss: { rate: 0.01, burst: 1.5 },
    delay: fromMs(100),
  },
  voip: { codec: 'opus', loss: { rate: 0.01 }, delay: fromMs(60), jitter: fromMs(30) },
  speakerphone: {
    room: 'office',
    microphone: 'laptop',
    echo: { gain_db: -25, delay: fromMs(80) },
    noise: { kind: 'pink', snr_db: 25 },
  },
};

/** What the author wrote wins over the preset, key by key. */
export function withPreset(settings: DirectionSettings): DirectionSettings {
  return settings.preset ? applyOverrides(PRESETS[settings.preset], settings) : settings;
}
