import type { Header } from './compressed-headers.ts';
import { clampSample, FULL_SCALE } from './levels.ts';
import { BadAudio, CONVERT, checkShape, type Recording, truncated } from './recording.ts';
import { loadWebAudio } from './web-audio.ts';

/** The whole file is decoded to 32-bit floats at once: this is an hour of 48 kHz stereo, 1.4 GB. */
const MAX_DECODED_SAMPLES = 350_000_000;

/** Decodes FLAC, MP3 or Ogg Vorbis at the file's own rate, because Web Audio's resampler aliases. */
export async function readCompressed(bytes: Buffer, format: string, header: Header): Promise<Recording> {
  checkShape(header);
  if (header.length * header.channels > MAX_DECODED_SAMPLES) {
    throw new BadAudio(
      `would decode to over ${MAX_DECODED_SAMPLES / 1e6} million samples, the limit: split it`,
    );
  }
  const { OfflineAudioContext } = await loadWebAudio(
    (reason, installOr) =>
      new BadAudio(`is ${format}, whose decoder did not load (${reason}): ${installOr}${CONVERT}`),
  );
  const decoded = await new OfflineAudioContext(1, 1, header.rateHz)
    .decodeAudioData(new Uint8Array(bytes).buffer)
    .catch(() => {
      throw new BadAudio(`is ${format} that is damaged or truncated: export it again, or ${CONVERT}`);
    });
  if (decoded.length < header.minLength)
    throw truncated(`it holds ${decoded.length} of ${header.minLength} samples`);

  const [before, after] = header.padding ?? [0, 0];
  const recording: Recording = {
    rateHz: header.rateHz,
    channels: decoded.numberOfChannels,
    length: Math.max(0, decoded.length - before - after),
    read(channel, from, to) {
      const floats = new Float32Array(to - from);
      decoded.copyFromChannel(floats, channel, before + from);
      const pcm = new Int16Array(floats.length);
      for (let i = 0; i < pcm.length; i++) pcm[i] = clampSample(floats[i]! * FULL_SCALE);
      return pcm;
    },
  };
  checkShape(recording);
  return recording;
}
