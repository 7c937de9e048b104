/** What to do about a kind. */
export interface Remedy {
  readonly text: string;
  /** The same change as `KEY=VALUE` settings, with which the checkup tries it. */
  readonly set?: readonly string[];
}

/** Longer than the pause in kind 1 and the lateness of the final in kind 4, with a VAD's onset. */
export const PATIENT_MS = 1200;
export const PATIENT = [`endpointing.min_delay=${PATIENT_MS}ms`];

export const ENERGY_VAD =
  "audiosim's own vad goes by loudness: if yours is Silero in production, add --set endpointing.vad=silero.";
