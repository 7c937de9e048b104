import { createRequire } from 'node:module';
import { configError } from '../errors/errors.ts';
import { toBytes } from '../pcm/frames.ts';
import { encodeAlaw, encodeMulaw } from '../pcm/g711.ts';
import { encodeWav } from '../pcm/write-wav.ts';

export interface SpeechFormat {
  readonly codec: Codec;
  readonly rateHz: number;
}

export type Codec = keyof typeof CODECS;

export const CODECS = {
  pcm: { type: 'audio/pcm', encode: toBytes },
  float: { type: 'audio/pcm', encode: (pcm) => new Uint8Array(toFloats(pcm).buffer) },
  mulaw: { type: 'audio/basic', encode: (pcm) => encodeMulaw(pcm) },
  alaw: { type: 'audio/x-alaw-basic', encode: (pcm) => encodeAlaw(pcm) },
  wav: { type: 'audio/wav', encode: (pcm, rateHz) => encodeWav([pcm], rateHz) },
  mp3: { type: 'audio/mpeg', encode: encodeMp3 },
} satisfies Record<
  string,
  { type: string; encode(pcm: Int16Array, rateHz: number): Uint8Array | Promise<Uint8Array> }
>;

/** For a format that the vendor has and we do not. */
export function unservedFormat(name: string): Error {
  return configError(
    `the stand-in voice speaks PCM, mu-law, A-law, WAV and MP3, and the agent asks for ${name}: change its format, or write tts: own`,
  );
}

function toFloats(pcm: Int16Array): Float32Array<ArrayBuffer> {
  return Float32Array.from(pcm, (sample) => sample / 32_768);
}

interface Mp3Encoder {
  configure(options: Record<'sampleRate' | 'outputSampleRate' | 'channels' | 'bitrate', number>): void;
  encode(channels: Float32Array[]): Uint8Array;
  finalize(): Uint8Array;
}

let mp3Encoder: Promise<Mp3Encoder> | undefined;

async function encodeMp3(pcm: Int16Array, rateHz: number): Promise<Uint8Array> {
  const library = createRequire(import.meta.url)('wasm-media-encoders') as {
    createMp3Encoder(): Promise<Mp3Encoder>;
  };
  const encoder = await (mp3Encoder ??= library.createMp3Encoder());
  encoder.configure({ sampleRate: rateHz, outputSampleRate: rateHz, channels: 1, bitrate: 64 });
  // Each result is a view that the next call overwrites.
  return Buffer.concat([Buffer.from(encoder.encode([toFloats(pcm)])), encoder.finalize()]);
}
