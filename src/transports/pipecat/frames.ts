// Pipecat's `Frame` (pipecat/frames/frames.proto): one field, whose number says what kind of frame it holds.

const KIND = { audio: 2, message: 4, interruption: 5 } as const;
const AUDIO = { bytes: 3, rateHz: 4, channels: 5 } as const;
const MESSAGE_DATA = 1;
const WIRE_TYPE = { varint: 0, fixed64: 1, bytes: 2, fixed32: 5 } as const;
const NOT_PROTOBUF = 'it is not one of the frames that ProtobufFrameSerializer writes';

export type Frame =
  | { readonly kind: 'audio'; readonly bytes: Uint8Array; readonly rateHz: number; readonly channels: number }
  | { readonly kind: 'message'; readonly json: string }
  | { readonly kind: 'interruption' | 'other' };

export function audioFrame(bytes: Uint8Array, rateHz: number): Buffer {
  return field(
    KIND.audio,
    Buffer.concat([field(AUDIO.bytes, bytes), field(AUDIO.rateHz, rateHz), field(AUDIO.channels, 1)]),
  );
}

export function messageFrame(message: object): Buffer {
  return field(KIND.message, field(MESSAGE_DATA, Buffer.from(JSON.stringify(message))));
}

/** Throws what is wrong with one that cannot be read. */
export function readFrame(bytes: Buffer): Frame {
  const [[kind, body] = []] = readFields(bytes);
  if (!Buffer.isBuffer(body)) throw new Error(NOT_PROTOBUF);
  if (kind !== KIND.audio && kind !== KIND.message)
    return { kind: kind === KIND.interruption ? 'interruption' : 'other' };
  const fields = readFields(body);
  const bytesOf = (number: number) => {
    const value = fields.get(number) ?? Buffer.alloc(0);
    if (typeof value === 'number') throw new Error(NOT_PROTOBUF);
    return value;
  };
  if (kind === KIND.message) return { kind: 'message', json: bytesOf(MESSAGE_DATA).toString() };
  return {
    kind: 'audio',
    bytes: bytesOf(AUDIO.bytes),
    rateHz: Number(fields.get(AUDIO.rateHz) ?? 0),
    channels: Number(fields.get(AUDIO.channels) ?? 0),
  };
}

function field(number: number, value: number | Uint8Array): Buffer {
  if (typeof value === 'number')
    return Buffer.from([...varint(number * 8 + WIRE_TYPE.varint), ...varint(value)]);
  return Buffer.concat([
    Buffer.from([...varint(number * 8 + WIRE_TYPE.bytes), ...varint(value.length)]),
    value,
  ]);
}

function varint(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >>> 7)];
}

function readFields(bytes: Buffer): Map<number, number | Buffer> {
  const fields = new Map<number, number | Buffer>();
  let at = 0;
  const take = (length: number) => {
    if (!(at + length <= bytes.length)) throw new Error(NOT_PROTOBUF);
    return bytes.subarray(at, (at += length));
  };
  const readVarint = () => {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80)
      value += ((byte = take(1)[0]!) & 0x7f) * scale;
    return value;
  };
  while (at < bytes.length) {
    const key = readVarint();
    const [number, type] = [Math.floor(key / 8), key % 8];
    if (type === WIRE_TYPE.varint) fields.set(number, readVarint());
    else if (type === WIRE_TYPE.bytes) fields.set(number, take(readVarint()));
    else if (type === WIRE_TYPE.fixed64 || type === WIRE_TYPE.fixed32)
      take(type === WIRE_TYPE.fixed64 ? 8 : 4);
    else throw new Error(NOT_PROTOBUF);
  }
  return fields;
}
