/** A time or a length as a whole number of samples at 16 kHz: the pipeline's only unit of time. */
export type Samples = number;

const SAMPLES_PER_MS = 16;

export function fromMs(ms: number): Samples {
  return Math.round(ms * SAMPLES_PER_MS);
}

/** Whole milliseconds, as the artifact and the reports show time. */
export function toMs(samples: Samples): number {
  return Math.round(samples / SAMPLES_PER_MS) + 0;
}
