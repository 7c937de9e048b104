import type { Samples } from '../clock/samples.ts';

/** A word as written, and where it lies in its audio. */
export interface TimedWord {
  readonly text: string;
  readonly start: Samples;
  readonly end: Samples;
}

/** 16 kHz mono speech with its words. */
export interface Utterance {
  readonly pcm: Int16Array;
  readonly words: readonly TimedWord[];
}

export type SpeechPart = string | { readonly pause: Samples };
