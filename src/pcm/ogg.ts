// RFC 3533. Decoders skip a bad page without complaint, so every page is checked here first.
import { BadAudio, CONVERT, damaged, truncated } from './recording.ts';

export interface OggPage {
  /** The codec's position after the last packet that ends here, or −1 if none does. */
  readonly granule: number;
  readonly sizes: Uint8Array;
  readonly body: Buffer;
}

const HEADER_BYTES = 27;
const BEGINS_STREAM = 2;
const ENDS_STREAM = 4;
const CHECKSUM_AT = 22;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c11db7 : crc << 1;
  return crc;
});

export function oggPages(bytes: Buffer): OggPage[] {
  const pages: OggPage[] = [];
  let ended = false;
  let sequence: number | undefined;
  let at = 0;
  while (bytes.toString('latin1', at, at + 4) === 'OggS') {
    const bodyAt = at + HEADER_BYTES + (bytes[at + HEADER_BYTES - 1] ?? 0);
    const sizes = bytes.subarray(at + HEADER_BYTES, bodyAt);
    const end = sizes.reduce((sum, size) => sum + size, bodyAt);
    if (end > bytes.length)
      throw truncated(at === 0 ? 'it ends inside its header' : 'its last page is missing');
    const page = bytes.subarray(at, end);
    if (checksum(page) !== page.readInt32LE(CHECKSUM_AT))
      throw damaged(`page ${pages.length + 1} fails its checksum`);
    if (at > 0 && page[5]! & BEGINS_STREAM) throw new BadAudio(`holds more than one Ogg stream: ${CONVERT}`);
    if (page.readUInt32LE(18) > (sequence ?? Infinity) + 1)
      throw damaged(`a page is missing after page ${pages.length}`);
    sequence = page.readUInt32LE(18);
    ended = (page[5]! & ENDS_STREAM) !== 0;
    pages.push({ granule: Number(page.readBigInt64LE(6)), sizes, body: bytes.subarray(bodyAt, end) });
    at = end;
  }
  if (bytes.includes('OggS', at, 'latin1')) throw damaged(`what follows page ${pages.length} is not a page`);
  if (!ended) throw truncated('its last page is missing');
  return pages;
}

/** The packets that end on each page. */
export function* oggPackets(pages: readonly OggPage[]): Generator<{ granule: number; packets: Buffer[] }> {
  let begun: Buffer[] = [];
  for (const { granule, sizes, body } of pages) {
    const packets: Buffer[] = [];
    let [from, to] = [0, 0];
    for (const size of sizes) {
      to += size;
      if (size === 255) continue;
      const piece = body.subarray(from, to);
      packets.push(begun.length === 0 ? piece : Buffer.concat([...begun, piece]));
      [begun, from] = [[], to];
    }
    if (to > from) begun.push(body.subarray(from, to));
    yield { granule, packets };
  }
}

function checksum(page: Buffer): number {
  let crc = 0;
  for (let i = 0; i < page.length; i++) {
    const byte = i >= CHECKSUM_AT && i < CHECKSUM_AT + 4 ? 0 : page[i]!;
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte]!;
  }
  return crc;
}
