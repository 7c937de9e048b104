/** An audio file that has been understood, at its own rate. */
export interface Recording {
  readonly rateHz: number;
  readonly channels: number;
  /** Samples in each channel. */
  readonly length: number;
  /** `channel` counts from 0. */
  read(channel: number, from: number, to: number): Int16Array;
}

/** What is wrong with a file's content, and the fix. Whoever knows the file's name puts it in front. */
export class BadAudio extends Error {}

export const CONVERT = 'convert it with ffmpeg -i INPUT output.wav';

const MIN_RATE_HZ = 8000;
const MAX_RATE_HZ = 192_000;
const MAX_CHANNELS = 64;
const MAX_MINUTES = 60;

export function truncated(detail: string): BadAudio {
  return new BadAudio(`is truncated (${detail}): copy or record it again`);
}

export function damaged(detail: string): BadAudio {
  return new BadAudio(`is damaged (${detail}): export it again`);
}

/** Refuses, from a header alone, what would be too slow or too large to decode. */
export function checkShape({ rateHz, channels, length }: Omit<Recording, 'read'>): void {
  if (rateHz < MIN_RATE_HZ || rateHz > MAX_RATE_HZ) {
    throw new BadAudio(
      `has a sample rate of ${rateHz} Hz, outside 8 to 192 kHz: convert it with ffmpeg -i INPUT -ar 16000 output.wav`,
    );
  }
  if (channels < 1) throw damaged('its header gives no channels');
  if (channels > MAX_CHANNELS) {
    throw new BadAudio(
      `has ${channels} channels, over the limit of ${MAX_CHANNELS}: export only the caller's`,
    );
  }
  const minutes = length / rateHz / 60;
  if (minutes > MAX_MINUTES) {
    throw new BadAudio(`is ${Math.ceil(minutes)} minutes long, over the limit of ${MAX_MINUTES}: split it`);
  }
}
