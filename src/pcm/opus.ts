import { createRequire } from 'node:module';
import { FRAME_SAMPLES, fromBytes, RATE_HZ, toBytes } from './frames.ts';

interface Library {
  Encoder: new (options: {
    channels: 1;
    sample_rate: number;
    application: 'voip';
  }) => {
    encode(pcm: Uint8Array): Uint8Array;
    ctl(request: number, value?: number): number;
    drop(): void;
  };
  Decoder: new (options: {
    channels: number;
    sample_rate: number;
  }) => {
    decode(packet: Uint8Array): Uint8Array;
    ctl(request: number, value?: number): number;
    drop(): void;
  };
}

// From libopus's opus_defines.h.
const SET_BITRATE = 4002;
const SET_COMPLEXITY = 4010;
const GET_LOOKAHEAD = 4027;
/** What WebRTC uses on phones. It takes half the time of the highest setting. */
const COMPLEXITY = 5;

export interface OpusCodec {
  /** How many samples later the audio comes out. */
  readonly delaySamples: number;
  /** Encodes and decodes 20 ms. For a lost packet the decoder makes up what it can. */
  carry(frame: Int16Array, lost: boolean): Int16Array;
  close(): void;
}

export function opusLibrary(): Library {
  // The package's entry point prefers a native build, whose samples differ from machine to machine.
  return createRequire(import.meta.url)('@evan/opus/wasm/index.js') as Library;
}

export function openOpus(kbps: number): OpusCodec {
  const { Encoder, Decoder } = opusLibrary();
  const encoder = new Encoder({ channels: 1, sample_rate: RATE_HZ, application: 'voip' });
  const decoder = new Decoder({ channels: 1, sample_rate: RATE_HZ });
  encoder.ctl(SET_BITRATE, Math.round(kbps * 1000));
  encoder.ctl(SET_COMPLEXITY, COMPLEXITY);
  return {
    delaySamples: encoder.ctl(GET_LOOKAHEAD),
    carry(frame, lost) {
      const packet = encoder.encode(toBytes(frame));
      // RFC 6716 3.2.1: a frame of no bytes is a lost one. The low bits say that the packet holds one frame.
      const arrived = lost ? Uint8Array.of(packet[0]! & ~3) : packet;
      return fromBytes(decoder.decode(arrived)).subarray(0, FRAME_SAMPLES);
    },
    close() {
      encoder.drop();
      decoder.drop();
    },
  };
}
