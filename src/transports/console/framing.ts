import { AgentSession as pb } from '@livekit/protocol';

// Each message is a 4-byte big-endian length, then an AgentSessionMessage.

const HEADER_BYTES = 4;
const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

export type Message = NonNullable<ConstructorParameters<typeof pb.AgentSessionMessage>[0]>['message'];

export function frame(message: Message): Buffer {
  const body = new pb.AgentSessionMessage({ message }).toBinary();
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  return Buffer.concat([header, body]);
}

export class Unframer {
  #held: Buffer = Buffer.alloc(0);

  /** Throws what is wrong with a message that cannot be read. */
  *push(bytes: Buffer): Generator<pb.AgentSessionMessage> {
    this.#held = Buffer.concat([this.#held, bytes]);
    while (this.#held.length >= HEADER_BYTES) {
      const length = this.#held.readUInt32BE();
      if (length > MAX_MESSAGE_BYTES)
        throw new Error(`it claims to be ${length} bytes long, and the limit is 16 MB`);
      if (this.#held.length < HEADER_BYTES + length) return;
      const body = this.#held.subarray(HEADER_BYTES, HEADER_BYTES + length);
      this.#held = this.#held.subarray(HEADER_BYTES + length);
      yield pb.AgentSessionMessage.fromBinary(body);
    }
  }
}
