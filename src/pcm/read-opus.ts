// RFC 7845. Opus decodes straight to 16 kHz; the container counts at 48 kHz whatever the audio's rate.
import { fromBytes, RATE_HZ } from './frames.ts';
import { type OggPage, oggPackets } from './ogg.ts';
import { opusLibrary } from './opus.ts';
import { BadAudio, CONVERT, checkShape, damaged, type Recording } from './recording.ts';

const GRANULES_PER_SAMPLE = 48_000 / RATE_HZ;
/** From libopus's opus_defines.h. */
const SET_GAIN = 4034;
/** What the decoder's buffer takes. Real packets stay under it up to 510 kbit/s. */
const MAX_PACKET_BYTES = 8192;
/** Recorders of RTP stamp a page with the start of its packet, so positions run this far off. */
const MAX_PACKET_GRANULES = 5760;

interface Placed {
  readonly packet: Buffer;
  /** In granules from the first packet. */
  readonly at: number;
}

export function readOpus(pages: readonly OggPage[]): Recording {
  const head = pages[0]!.body;
  if (head.length < 19) throw damaged('its Opus header is too short');
  const channels = head[9]!;
  if (channels > 2 || (head[18] !== 0 && head[19] !== 1)) {
    throw new BadAudio(`is Ogg Opus with its channels in separate streams, which cannot be read: ${CONVERT}`);
  }
  const { placed, end } = place(pages);
  const skip = Math.round(head.readUInt16LE(10) / GRANULES_PER_SAMPLE);
  const length = Math.max(0, Math.round(end / GRANULES_PER_SAMPLE) - skip);
  const shape = { rateHz: RATE_HZ, channels, length };
  checkShape(shape);

  const interleaved = new Int16Array((skip + length) * channels);
  const decoder = new (opusLibrary().Decoder)({ channels, sample_rate: RATE_HZ });
  try {
    decoder.ctl(SET_GAIN, head.readInt16LE(16));
    for (const { packet, at } of placed) {
      const offset = Math.round(at / GRANULES_PER_SAMPLE) * channels;
      if (offset >= interleaved.length) break;
      interleaved.set(fromBytes(decoder.decode(packet)).subarray(0, interleaved.length - offset), offset);
    }
  } catch {
    throw damaged('an Opus packet cannot be decoded');
  } finally {
    decoder.drop();
  }
  return {
    ...shape,
    read(channel, from, to) {
      const pcm = new Int16Array(to - from);
      for (let i = 0; i < pcm.length; i++) pcm[i] = interleaved[(skip + from + i) * channels + channel]!;
      return pcm;
    },
  };
}

/** A recorder of a live call may write nothing while nobody speaks. The positions show the gap, which is kept. */
function place(pages: readonly OggPage[]): { placed: Placed[]; end: number } {
  const placed: Placed[] = [];
  let headers = 2;
  let origin: number | undefined;
  let at = 0;
  let end = 0;
  for (const { granule, packets } of oggPackets(pages)) {
    const audio = packets.slice(headers).filter((packet) => packet.length > 0);
    headers = Math.max(0, headers - packets.length);
    if (audio.length === 0) continue;
    if (audio.some((packet) => packet.length > MAX_PACKET_BYTES))
      throw damaged('an Opus packet is too large');
    const duration = audio.reduce((sum, packet) => sum + granulesIn(packet), 0);
    origin ??= Math.max(0, granule - duration);
    const stated = granule - origin;
    if (stated - duration > at) at = stated - duration;
    for (const packet of audio) {
      placed.push({ packet, at });
      at += granulesIn(packet);
    }
    // The last page may cut off the encoder's padding.
    end = at - stated <= MAX_PACKET_GRANULES ? stated : at;
  }
  return { placed, end };
}

/** RFC 6716, 3.1. */
function granulesIn(packet: Buffer): number {
  const config = packet[0]! >> 3;
  const frame =
    config < 12
      ? [480, 960, 1920, 2880][config & 3]!
      : config < 16
        ? 480 << (config & 1)
        : 120 << (config & 3);
  const code = packet[0]! & 3;
  return frame * (code === 3 ? (packet[1] ?? 0) & 63 : code === 0 ? 1 : 2);
}
