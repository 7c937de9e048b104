import type { Streams } from '../clock/random.ts';
import type { Samples } from '../clock/samples.ts';
import type { AudioPacket } from '../contracts/line.ts';
import { FRAME_SAMPLES, RATE_HZ } from '../pcm/frames.ts';
import type { ChannelSettings, DirectionSettings } from '../scenario/schema/channel.ts';
import type { Direction } from '../trace/frames.ts';
import type { Recorder } from '../trace/recorder.ts';
import { Earpiece } from './earpiece.ts';
import type { Stage } from './fault.ts';
import { FAULTS } from './faults.ts';
import { Path } from './path.ts';
import { withPreset } from './presets.ts';

/** Each 20 ms, `outbound` and then `inbound` are called with `at` as the end of their frames. */
export interface Channel {
  /** What reaches the agent by now. A muted caller gives `null`. */
  inbound(frame: Int16Array | null, at: Samples): readonly AudioPacket[];
  /** The key events that reach the agent by now. Comes after `inbound`. */
  keys(digits: readonly string[], at: Samples): readonly string[];
  /** Whether sound is still on its way. A hang-up travels behind it. */
  holdsSound(direction: Direction, at: Samples): boolean;
  /** The 20 ms at the caller's ear. */
  outbound(frame: Int16Array, at: Samples): Int16Array;
  /** How much of the agent's audio is beyond the reach of a clear or a pause. */
  readonly playoutBuffer: Samples;
  /** Whether the caller's ear gets just what was played. */
  readonly isCleanOutbound: boolean;
  close(): void;
}

export interface ChannelContext {
  readonly random: Streams;
  readonly trace: Recorder;
  /** The speech that noise is set against. */
  readonly callerSpeech: readonly Int16Array[];
  readonly agentSpeech: () => Int16Array;
  readonly readAudio: (file: string, key: string) => Promise<Int16Array>;
}

export async function createChannel(settings: ChannelSettings, context: ChannelContext): Promise<Channel> {
  let start: Samples | undefined;
  const opened = () => start ?? 0;
  const toAgent = await openPath('inbound', settings, context, opened);
  const toCaller = await openPath('outbound', settings.outbound ?? {}, context, opened);
  const earpiece = new Earpiece(settings.outbound?.frame_size);
  return {
    playoutBuffer: settings.outbound?.playout_buffer ?? 0,
    isCleanOutbound: toCaller === undefined,
    inbound(frame, at) {
      start ??= at - FRAME_SAMPLES;
      if (toAgent) return toAgent.carry(frame, at).map(({ kind, pcm, rateHz }) => ({ kind, pcm, rateHz }));
      return frame ? [{ kind: 'audio', pcm: frame, rateHz: RATE_HZ }] : [];
    },
    keys: (digits, at) => toAgent?.carryKeys(digits, at) ?? digits,
    holdsSound: (direction, at) =>
      direction === 'inbound'
        ? (toAgent?.holdsSound(at) ?? false)
        : earpiece.holdsSound || (toCaller?.holdsSound(at) ?? false),
    outbound(frame, at) {
      start ??= at - FRAME_SAMPLES;
      const heard = toCaller ? earpiece.play(toCaller.carry(frame, at)) : frame;
      toAgent?.overhear(heard, at);
      return heard;
    },
    close() {
      toAgent?.close();
      toCaller?.close();
    },
  };
}

/** A clean direction has no path. */
async function openPath(
  direction: Direction,
  written: DirectionSettings,
  { random, trace, callerSpeech, agentSpeech, readAudio }: ChannelContext,
  opened: () => Samples,
): Promise<Path | undefined> {
  // A preset's echo is left out towards the caller, whose ear would take its own voice for the agent's.
  const settings = { ...withPreset(written), ...(direction === 'outbound' && { echo: undefined }) };
  const stages: Stage[] = [];
  for (const [name, fault] of Object.entries(FAULTS)) {
    const key = direction === 'inbound' ? `channel.${name}` : `channel.outbound.${name}`;
    const stage = await fault(settings, {
      key,
      opened,
      direction,
      trace,
      random: () => random(key),
      speech: () => (direction === 'inbound' ? callerSpeech : [agentSpeech()]),
      readFile: (file) => readAudio(file, `${key}.file`),
      blame: (cause, span = { start: 0, end: Infinity }) =>
        trace.note({ note: 'line_fault', direction, cause, ...span }),
    });
    if (stage) stages.push(stage);
  }
  if (stages.length === 0 && settings.frame_size === undefined) return undefined;
  const path = new Path(stages, settings.frame_size);
  if (path.delay > 0) trace.note({ note: 'line_delay', direction, delay: path.delay });
  return path;
}
