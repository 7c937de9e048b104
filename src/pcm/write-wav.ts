import { createRequire } from 'node:module';
import { RATE_HZ } from './frames.ts';

/** A 16-bit PCM WAV. Shorter channels are padded with silence. */
export function encodeWav(channels: readonly Int16Array[], rateHz = RATE_HZ): Uint8Array {
  if (channels.length === 0) throw new RangeError('a WAV needs at least one channel');
  const blockBytes = 2 * channels.length;
  const data = new DataView(new ArrayBuffer(blockBytes * Math.max(...channels.map(({ length }) => length))));
  channels.forEach((pcm, channel) => {
    for (let i = 0; i < pcm.length; i++) data.setInt16(i * blockBytes + 2 * channel, pcm[i]!, true);
  });
  const { WaveFile } = createRequire(import.meta.url)('wavefile') as typeof import('wavefile');
  const wav = new WaveFile();
  // It is handed bytes: packing the samples itself takes it 50 times as long.
  wav.fromScratch(channels.length, rateHz, '16', []);
  Object.assign(wav.data, { samples: new Uint8Array(data.buffer) });
  return wav.toBuffer();
}
