import { RATE_HZ } from './frames.ts';

const HEADER_BYTES = 44;

/** A 16-bit PCM WAV. Shorter channels are padded with silence. */
export function encodeWav(channels: readonly Int16Array[], rateHz = RATE_HZ): Uint8Array {
  if (channels.length === 0) throw new RangeError('a WAV needs at least one channel');
  const blockBytes = 2 * channels.length;
  const dataBytes = blockBytes * Math.max(...channels.map((channel) => channel.length));
  const wav = Buffer.alloc(HEADER_BYTES + dataBytes);
  wav.write('RIFF', 0);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.write('WAVEfmt ', 8);
  wav.writeUInt32LE(16, 16);
  wav.writeUInt16LE(1, 20);
  wav.writeUInt16LE(channels.length, 22);
  wav.writeUInt32LE(rateHz, 24);
  wav.writeUInt32LE(rateHz * blockBytes, 28);
  wav.writeUInt16LE(blockBytes, 32);
  wav.writeUInt16LE(16, 34);
  wav.write('data', 36);
  wav.writeUInt32LE(dataBytes, 40);
  const data = new DataView(wav.buffer, wav.byteOffset + HEADER_BYTES);
  channels.forEach((pcm, channel) => {
    for (let i = 0; i < pcm.length; i++) data.setInt16(i * blockBytes + 2 * channel, pcm[i]!, true);
  });
  return wav;
}
