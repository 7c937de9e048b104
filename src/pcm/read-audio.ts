import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { attempt, configError } from '../errors/errors.ts';
import { MEGABYTE, readBytes } from '../files/read.ts';
import { RATE_HZ } from './frames.ts';
import { clampSample } from './levels.ts';
import { openRecording } from './open-recording.ts';
import { BadAudio, type Recording } from './recording.ts';
import { Resampler } from './resample.ts';

const MAX_FILE_BYTES = 1024 * MEGABYTE;
/** Players round the length that they show, so an end this little too late means the end. */
const END_SLACK_SAMPLES = RATE_HZ / 100;

interface ReadOptions {
  /** How errors name the file. */
  readonly shownAs: string;
  /** From 1. By default the channels are averaged. */
  readonly channel?: number;
  /** In samples at 16 kHz. */
  readonly from?: number;
  readonly to?: number;
}

/** A file that has been read, hashed and, if compressed, decoded. */
export class AudioFile {
  readonly sha256: string;
  readonly channels: number;
  readonly #recording: Recording;

  constructor(recording: Recording, bytes: Uint8Array) {
    this.#recording = recording;
    this.channels = recording.channels;
    this.sha256 = createHash('sha256').update(bytes).digest('hex');
  }

  /** As 16 kHz mono. */
  read(options: ReadOptions): Int16Array {
    const { channels } = this;
    const { channel } = options;
    try {
      if (channel !== undefined && !(Number.isInteger(channel) && channel >= 1 && channel <= channels)) {
        const choice = channels === 1 ? 'it is mono, so leave channel out' : `choose from 1 to ${channels}`;
        throw new BadAudio(`has no channel ${channel}: ${choice}`);
      }
      const chosen = channel === undefined ? allChannels(this.#recording) : [channel - 1];
      return convert(this.#recording, chosen, ...stretch(this.#recording, options));
    } catch (error) {
      throw named(error, options.shownAs);
    }
  }
}

/** By path. An entry lasts as long as someone holds its file. */
const opened = new Map<string, { stamp: string; file: WeakRef<AudioFile> }>();

/** Opens a file, or finds it open and unchanged. */
export async function openAudio(path: string, shownAs: string): Promise<AudioFile> {
  const stamp = stampOf(path);
  const known = opened.get(path);
  const unchanged = known && known.stamp === stamp && known.file.deref();
  if (unchanged) return unchanged;
  const file = await decodeAudio(readBytes(path, MAX_FILE_BYTES, shownAs), shownAs);
  if (stamp !== undefined) opened.set(path, { stamp, file: new WeakRef(file) });
  return file;
}

export async function decodeAudio(bytes: Buffer, shownAs: string): Promise<AudioFile> {
  try {
    const recording = await openRecording(bytes);
    if (recording.length === 0) throw new BadAudio('has a header but no audio: record it again');
    return new AudioFile(recording, bytes);
  } catch (error) {
    throw named(error, shownAs);
  }
}

/** Reads each channel of a file at 16 kHz. */
export async function readChannels(path: string, shownAs: string): Promise<Int16Array[]> {
  const file = await decodeAudio(readBytes(path, MAX_FILE_BYTES, shownAs), shownAs);
  return Array.from({ length: file.channels }, (_, index) => file.read({ shownAs, channel: index + 1 }));
}

function stampOf(path: string): string | undefined {
  const stats = attempt(() => statSync(path, { bigint: true }));
  return stats && `${stats.ino} ${stats.size} ${stats.ctimeNs} ${stats.mtimeNs}`;
}

function named(error: unknown, shownAs: string): unknown {
  return error instanceof BadAudio ? configError(`${shownAs}  ${error.message}`) : error;
}

function allChannels({ channels }: Recording): number[] {
  return Array.from({ length: channels }, (_, channel) => channel);
}

function lengthOf({ length, rateHz }: Recording): number {
  return Math.ceil((length * RATE_HZ) / rateHz);
}

function stretch(recording: Recording, options: ReadOptions): [from: number, to: number] {
  const length = lengthOf(recording);
  const { from = 0, to = length } = options;
  const seconds = (samples: number): string => `${Number((samples / RATE_HZ).toFixed(3))}s`;
  const outside = (key: string, at: number): BadAudio =>
    new BadAudio(
      `is ${seconds(length)} long, so ${key} (${seconds(at)}) is outside it: choose a time within the file`,
    );
  if (from < 0 || from >= length) throw outside('from', from);
  if (to > length + END_SLACK_SAMPLES) throw outside('to', to);
  if (to <= from)
    throw new BadAudio(`has nothing from ${seconds(from)} to ${seconds(to)}: make to later than from`);
  return [from, Math.min(to, length)];
}

/** Works a second at a time, from a second before the stretch, so a stretch equals that slice of the whole. */
function convert(recording: Recording, channels: readonly number[], from: number, to: number): Int16Array {
  const { rateHz, length } = recording;
  const resampler = new Resampler(rateHz, RATE_HZ);
  const pcm = new Int16Array(to - from);
  const firstSecond = Math.max(0, Math.floor(from / RATE_HZ) - 1);
  for (let input = firstSecond * rateHz, at = firstSecond * RATE_HZ; at < to; input += rateHz) {
    const piece =
      input < length
        ? resampler.push(mix(recording, channels, input, Math.min(length, input + rateHz)))
        : resampler.flush();
    pcm.set(piece.subarray(Math.max(0, from - at), to - at), Math.max(0, at - from));
    at += piece.length;
  }
  return pcm;
}

function mix(recording: Recording, channels: readonly number[], from: number, to: number): Int16Array {
  if (channels.length === 1) return recording.read(channels[0]!, from, to);
  const sums = new Int32Array(to - from);
  for (const channel of channels) {
    const pcm = recording.read(channel, from, to);
    for (let i = 0; i < pcm.length; i++) sums[i]! += pcm[i]!;
  }
  const mixed = new Int16Array(sums.length);
  for (let i = 0; i < mixed.length; i++) mixed[i] = clampSample(sums[i]! / channels.length);
  return mixed;
}
