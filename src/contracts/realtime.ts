import type { Samples } from '../clock/samples.ts';
import type { RecogniserEvent, RecogniserStream } from './parts.ts';

/** What a realtime model will report of a final's words, and at what time of the call. */
export interface Transcribed {
  readonly transcription?: { readonly text: string; readonly at: Samples };
}

/** The recogniser as a realtime model uses it. Any recogniser is one, though a real one ignores the option. */
export interface RealtimeRecogniser {
  /** `isRealtime`: the words come at once, and only their `transcription` takes time. */
  open(
    listener: (event: RecogniserEvent & Transcribed) => void,
    options: { isRealtime: true },
  ): RecogniserStream;
}
