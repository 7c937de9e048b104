import { type AnyMessage, proto3, ScalarType, WireType } from '@bufbuild/protobuf';

const NOT_PROTOBUF = 'it is not one of the frames that ProtobufFrameSerializer writes';

// The part of pipecat/frames/frames.proto that a call uses, with the fields named as they are here.
const Audio = proto3.makeMessageType('pipecat.AudioRawFrame', [
  { no: 3, name: 'bytes', kind: 'scalar', T: ScalarType.BYTES },
  { no: 4, name: 'rate_hz', kind: 'scalar', T: ScalarType.UINT32 },
  { no: 5, name: 'channels', kind: 'scalar', T: ScalarType.UINT32 },
]);
const Message = proto3.makeMessageType('pipecat.MessageFrame', [
  { no: 1, name: 'json', kind: 'scalar', T: ScalarType.STRING },
]);
const Envelope = proto3.makeMessageType('pipecat.Frame', [
  { no: 2, name: 'audio', kind: 'message', T: Audio },
  { no: 4, name: 'message', kind: 'message', T: Message },
  {
    no: 5,
    name: 'interruption',
    kind: 'message',
    T: proto3.makeMessageType('pipecat.InterruptionFrame', []),
  },
]);

export type Frame =
  | { readonly kind: 'audio'; readonly bytes: Uint8Array; readonly rateHz: number; readonly channels: number }
  | { readonly kind: 'message'; readonly json: string }
  | { readonly kind: 'interruption' | 'other' };

export function audioFrame(bytes: Uint8Array, rateHz: number): Buffer {
  return Buffer.from(new Envelope({ audio: { bytes, rateHz, channels: 1 } }).toBinary());
}

export function messageFrame(message: object): Buffer {
  return Buffer.from(new Envelope({ message: { json: JSON.stringify(message) } }).toBinary());
}

/** Throws what is wrong with one that cannot be read. */
export function readFrame(bytes: Buffer): Frame {
  let envelope: AnyMessage;
  try {
    envelope = Envelope.fromBinary(bytes);
  } catch {
    throw new Error(NOT_PROTOBUF);
  }
  const { audio, message, interruption } = envelope;
  if (audio) return { kind: 'audio', bytes: audio.bytes, rateHz: audio.rateHz, channels: audio.channels };
  if (message) return { kind: 'message', json: message.json };
  if (interruption) return { kind: 'interruption' };
  // Text, a transcription, or a kind from a later Pipecat.
  if (proto3.bin.listUnknownFields(envelope)[0]?.wireType === WireType.LengthDelimited)
    return { kind: 'other' };
  throw new Error(NOT_PROTOBUF);
}
