import type { Random } from '../clock/random.ts';
import type { Samples } from '../clock/samples.ts';
import type { DirectionSettings } from '../scenario/schema/channel.ts';
import type { Direction } from '../trace/frames.ts';
import type { Span } from '../trace/notes.ts';
import type { Recorder } from '../trace/recorder.ts';

/** 20 ms of audio on its way down the line. A stage may replace `pcm`, and never writes into it. */
export interface Parcel {
  pcm: Int16Array;
  /** The rate of `pcm`, and the rate that the far end is told. */
  actualHz: number;
  labelHz: number;
  /** The same audio as a telephone codec carried it, at 8 kHz. */
  narrowband: Int16Array | undefined;
  /** When the sender finished it. */
  readonly sent: Samples;
  /** When it reaches the far end. */
  due: Samples;
  /** The sender was silent. */
  readonly quiet: boolean;
  /** A lost parcel arrives as silence, unless a codec conceals it. A dropped one does not arrive. */
  fate: 'arrives' | 'lost' | 'dropped';
}

export interface Stage {
  apply(parcel: Parcel): void;
  /** How much later it makes all audio. */
  readonly delay?: Samples;
  /** Whether nothing that is sent at this time gets through. */
  blocks?(at: Samples): boolean;
  /** Takes the frame that is travelling the other way. */
  overhear?(frame: Int16Array, at: Samples): void;
  close?(): void;
}

export interface FaultContext {
  /** This fault's own stream. */
  random(): Random;
  /** When the line opened. Known once audio flows. */
  opened(): Samples;
  /** How the sender's speech sounds. */
  speech(): readonly Int16Array[];
  /** Reads the file that this fault's `file` key names. */
  readFile(file: string): Promise<Int16Array>;
  /** The fault's dotted path in the scenario. */
  readonly key: string;
  /** Tells grading why words may go missing: in a span of the sender's time, or else throughout. */
  blame(cause: 'noise' | 'loss' | 'clipped' | 'rate', span?: Span): void;
  readonly direction: Direction;
  readonly trace: Pick<Recorder, 'note'>;
}

/** Gives nothing when the settings do not ask for this fault. */
export type Fault = (
  settings: DirectionSettings,
  context: FaultContext,
) => Stage | undefined | Promise<Stage | undefined>;
