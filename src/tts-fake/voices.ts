/** Flite's 16 kHz voices. The first is the default. */
export const VOICES = ['rms', 'slt', 'awb', 'kal16'] as const;

export type VoiceName = (typeof VOICES)[number];

/** Speaking rate, as a multiple of the voice's own. */
export const MIN_RATE = 0.5;
export const MAX_RATE = 2;
