import type { Socket } from 'node:net';
import type { AgentSession as pb } from '@livekit/protocol';
import { atMost } from '../../clock/real.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import type { Packet } from '../../contracts/line.ts';
import { agentError, messageOf } from '../../errors/errors.ts';
import { fromBytes, toBytes } from '../../pcm/frames.ts';
import { rateConverter } from '../../pcm/rate-converter.ts';
import type { AgentEvent } from '../../trace/events.ts';
import type { AgentProcess } from '../agent-process.ts';
import { Downlink } from '../downlink.ts';
import { SessionEvents } from '../livekit-events.ts';
import { Pulse } from '../pulse.ts';
import { frame, type Message, Unframer } from './framing.ts';

const WIRE_RATE_HZ = 48_000;
const PING_ID = 'ping';
/** A process that crashes closes its socket before its exit is known. */
const EXIT_LAG_MS = 1500;

/** One agent's connection: audio both ways, and the events of its session. */
export class ConsoleSession {
  readonly downlink: Downlink;
  isGone = false;
  readonly #socket: Socket;
  readonly #call: HostedCall;
  readonly #events: SessionEvents;
  readonly #toWireRate = rateConverter(WIRE_RATE_HZ);
  #pulse: Pulse | undefined;
  #departure: Promise<void> | undefined;
  /** The latest error, unless the session has gone on since. */
  #lastError: string | undefined;
  #clears = 0;
  #textCount = 0;
  #isClosed = false;

  constructor(socket: Socket, child: AgentProcess, call: HostedCall) {
    this.#socket = socket;
    this.#call = call;
    this.downlink = new Downlink(call.clock);
    this.#events = new SessionEvents((event) => this.#onEvent(event));
    const unframer = new Unframer();
    socket.on('data', (bytes: Buffer) => {
      try {
        for (const message of unframer.push(bytes)) this.#take(message);
      } catch (error) {
        call.fail(agentError(`the agent sent a malformed message: ${messageOf(error)}`));
        socket.destroy();
      }
    });
    socket.on('error', () => {});
    socket.on('close', () => {
      this.#pulse?.stop();
      if (!this.#isClosed) this.#departure = this.#onClosed(child);
    });
  }

  get hasStarted(): boolean {
    return this.#events.state !== 'initializing';
  }

  send(packet: Packet): void {
    if (packet.kind === 'played') this.downlink.played(packet.id);
    if (packet.kind === 'text') {
      const request = { case: 'runInput', value: { text: packet.text } } as const;
      this.#write({ case: 'request', value: { requestId: `text-${++this.#textCount}`, request } });
    }
    if (packet.kind !== 'audio') return;
    const pcm = this.#toWireRate(packet.pcm, packet.rateHz);
    const value = {
      data: toBytes(pcm),
      sampleRate: WIRE_RATE_HZ,
      numChannels: 1,
      samplesPerChannel: pcm.length,
    };
    if (pcm.length > 0) this.#write({ case: 'audioInput', value });
  }

  async confirmAlive(): Promise<void> {
    await this.#pulse?.confirm();
    await this.#departure;
  }

  close(): void {
    this.#isClosed = true;
    this.#pulse?.stop();
    this.#socket.destroy();
  }

  #write(message: Message): void {
    if (this.#socket.writable) this.#socket.write(frame(message));
  }

  #take({ message }: pb.AgentSessionMessage): void {
    switch (message.case) {
      case 'audioOutput': {
        const { data, sampleRate, numChannels } = message.value;
        if (sampleRate !== WIRE_RATE_HZ || numChannels !== 1)
          throw new Error(
            `its audio must be mono at 48000 Hz (got ${numChannels} channels at ${sampleRate} Hz)`,
          );
        return this.downlink.audio(fromBytes(data), sampleRate);
      }
      case 'audioPlaybackFlush': {
        // The agent knows that what it cleared is over, and would take the news for that of its next speech.
        const clears = this.#clears;
        return this.downlink.mark(
          () => clears === this.#clears && this.#write({ case: 'audioPlaybackFinished', value: {} }),
        );
      }
      case 'audioPlaybackClear':
        this.#clears++;
        return this.downlink.clear();
      case 'event':
        return this.#events.take(message.value);
      case 'response':
        return message.value.requestId === PING_ID ? this.#pulse?.answered() : undefined;
      default:
        return undefined;
    }
  }

  /** The agent's pause is not on the wire, so it is read from the states. */
  #onEvent(event: AgentEvent): void {
    if (event.event === 'error') this.#lastError = event.message;
    if (event.event === 'agent_interrupted' && this.#events.isPaused) this.downlink.pause();
    if (event.event === 'agent_state_changed' && event.to_state === 'speaking') {
      this.#lastError = undefined;
      this.downlink.resume();
    }
    if (event.event === 'agent_state_changed' && event.to_state !== 'initializing') {
      const ping = { requestId: PING_ID, request: { case: 'ping', value: {} } } as const;
      this.#pulse ??= new Pulse(this.#call, () => this.#write({ case: 'request', value: ping }));
    }
    this.#call.emit(event);
  }

  async #onClosed(child: AgentProcess): Promise<void> {
    await atMost(EXIT_LAG_MS, child.ended);
    this.isGone = true;
    if (this.#lastError === undefined) this.downlink.hangUp();
    else this.#call.fail(agentError(`the agent's session closed after an error: ${this.#lastError}`));
  }
}
