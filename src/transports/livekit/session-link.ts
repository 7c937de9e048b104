import { randomUUID } from 'node:crypto';
import { AgentSession as pb } from '@livekit/protocol';
import type { Room } from '@livekit/rtc-node';
import { atMost } from '../../clock/real.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import { holdsWithin } from '../waiting.ts';

const TOPIC = 'lk.agent.session';
/** A message is a few packets. One whose sender died must not hold up the rest. */
const READ_MS = 2000;

type Request = NonNullable<ConstructorParameters<typeof pb.SessionRequest>[0]>['request'];

/** A worker's session messages, which travel in a room as one byte stream each. */
export class SessionLink {
  /** Whether any has come. Older SDKs send none. */
  isUp = false;
  readonly #room: Room;
  readonly #call: HostedCall;
  readonly #responses = new Map<string, pb.SessionResponse>();

  constructor(room: Room, call: HostedCall, onEvent: (event: pb.AgentSessionEvent) => void) {
    this.#room = room;
    this.#call = call;
    let inOrder = Promise.resolve();
    room.registerByteStreamHandler(TOPIC, (reader) => {
      this.isUp = true;
      const reading = reader.readAll().catch(() => []);
      const take = async () => {
        const { message } = this.#decode(Buffer.concat(await reading));
        if (message.case === 'event') onEvent(message.value);
        if (message.case === 'response') this.#responses.set(message.value.requestId, message.value);
      };
      inOrder = inOrder.then(() => atMost(READ_MS, take()));
    });
  }

  /** Gives nothing if there is no answer within `ms`, or once `isHopeless`. */
  async ask(
    request: Request,
    ms: number,
    isHopeless: () => boolean,
  ): Promise<pb.SessionResponse | undefined> {
    const requestId = randomUUID();
    const message = new pb.AgentSessionMessage({
      message: { case: 'request', value: { requestId, request } },
    });
    // A request that cannot be sent shows as one that is not answered.
    this.#send(message.toBinary()).catch(() => {});
    await holdsWithin(this.#call, ms, () => this.#responses.has(requestId) || isHopeless());
    return this.#responses.get(requestId);
  }

  async #send(bytes: Uint8Array): Promise<void> {
    const writer = await this.#room.localParticipant!.streamBytes({ topic: TOPIC, name: randomUUID() });
    await writer.write(bytes);
    await writer.close();
  }

  #decode(bytes: Uint8Array): pb.AgentSessionMessage {
    try {
      return pb.AgentSessionMessage.fromBinary(bytes);
    } catch {
      this.#call.emit({
        event: 'error',
        source: 'session',
        message: 'the worker sent a message that cannot be read',
      });
      return new pb.AgentSessionMessage();
    }
  }
}
