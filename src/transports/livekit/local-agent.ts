import { Playout } from '../../caller/playout.ts';
import type { Cancel } from '../../clock/clock.ts';
import { pause } from '../../clock/real.ts';
import { fromMs, type Samples } from '../../clock/samples.ts';
import type { HostedAgent, Running } from '../../contracts/agent.ts';
import type { Packet } from '../../contracts/line.ts';
import { infraError } from '../../errors/errors.ts';
import { FRAME_SAMPLES, Framer, RATE_HZ } from '../../pcm/frames.ts';
import { Inbox } from '../line-pair.ts';
import type { FarEnd } from './far-end.ts';
import { RoomParticipant, type RoomContext } from './room-participant.ts';
import { endsWithin, holdsWithin } from '../waiting.ts';

const SUBSCRIBE_MS = 15_000;
/** A subscription is announced before packets flow, and words spoken at once would be lost. */
const SETTLE_MS = 300;
/** A hang-up waits this long for the audio that is still on its way. */
const IN_FLIGHT_MS = 250;
const SILENCE = new Int16Array(FRAME_SAMPLES);

/** The built-in agent or `agent.module` as a second participant. It plays out its own audio, as a worker does. */
export class LocalAgent implements FarEnd {
  isPaused = false;
  readonly #context: RoomContext;
  readonly #caller: RoomParticipant;
  readonly #agent: HostedAgent;
  readonly #seat: RoomParticipant;
  readonly #inbox = new Inbox();
  #running: Running | undefined;
  #send: (packet: Packet) => void = () => {};
  #stopPlaying: Cancel = () => {};

  constructor(context: RoomContext, caller: RoomParticipant, agent: HostedAgent) {
    this.#context = context;
    this.#caller = caller;
    this.#agent = agent;
    this.#seat = new RoomParticipant(context);
  }

  get observes(): Running['observes'] {
    return this.#running?.observes ?? [];
  }

  get takesText(): Running['takesText'] {
    return this.#running?.takesText;
  }

  async join(tell: (packet: Packet) => void): Promise<void> {
    const { call, rtc, temporary } = this.#context;
    const seat = this.#seat;
    await seat.join({ identity: 'audiosim-agent', kind: 'agent', attributes: {} });
    if (!(await holdsWithin(call, SUBSCRIBE_MS, () => seat.hears && this.#caller.hears))) {
      throw infraError(
        `no audio crosses the room at ${temporary.url}: check that the server's WebRTC ports are open to this machine`,
      );
    }
    await pause(SETTLE_MS);

    const start = call.clock.now();
    const playout = new Playout(start, call.scenario.channel.outbound?.playout_buffer ?? 0);
    this.#play(playout, start + FRAME_SAMPLES);
    const send = (packet: Packet) => this.#take(packet, playout, tell);
    this.#send = send;
    const starting = this.#agent.start({ send, onPacket: this.#inbox.onPacket }, call);
    // The call limits how long this may take. Ctrl-C must not wait for it.
    await endsWithin(call, Infinity, starting);
    this.#running = await starting;

    const framer = new Framer();
    seat.onAudio = (audio) => {
      for (const pcm of framer.push(audio)) this.#inbox.deliver({ kind: 'audio', pcm, rateHz: RATE_HZ });
    };
    seat.room.on(rtc.RoomEvent.DtmfReceived, (_code, digit) => this.#inbox.deliver({ kind: 'dtmf', digit }));
  }

  endCall(by: 'agent' | 'transfer'): void {
    this.#send({ kind: by === 'agent' ? 'hangup' : 'transfer' });
  }

  type(text: string): void {
    this.#inbox.deliver({ kind: 'text', text });
  }

  async stop(): Promise<{ state?: unknown }> {
    if (!this.#context.call.failed) await pause(IN_FLIGHT_MS);
    this.#seat.onAudio = () => {};
    this.#stopPlaying();
    try {
      this.#inbox.deliver({ kind: 'hangup' });
    } catch (error) {
      this.#context.call.fail(error);
    }
    return this.#running!.stop();
  }

  leave(): Promise<void> {
    this.#stopPlaying();
    return this.#seat.leave();
  }

  #take(packet: Packet, playout: Playout, tell: (packet: Packet) => void): void {
    const { clock } = this.#context.call;
    switch (packet.kind) {
      case 'audio':
        return playout.add(packet, clock.now());
      case 'mark':
        return playout.mark(packet.id);
      case 'dtmf':
        return this.#seat.press(packet.digit);
      case 'clear':
      case 'pause':
      case 'resume':
        // The caller's ear must stop expecting the words that were dropped.
        if (packet.kind === 'clear' && playout.hasAudio) tell(packet);
        playout.control(packet.kind, clock.now());
        this.isPaused = packet.kind === 'pause' && playout.hasAudio;
        return undefined;
      case 'hangup':
      case 'transfer':
        playout.control('clear', clock.now());
        return void clock.at(clock.now() + fromMs(IN_FLIGHT_MS), () => tell(packet));
      default:
        return undefined;
    }
  }

  /** Plays every frame that is due, from the one that ends at `next`. */
  #play(playout: Playout, next: Samples): void {
    const { call } = this.#context;
    this.#stopPlaying = call.clock.at(next, () => {
      const reached: number[] = [];
      do {
        const { frame, marks } = playout.nextFrame();
        this.#seat.microphone.send(frame ?? SILENCE);
        reached.push(...marks);
        next += FRAME_SAMPLES;
      } while (next <= call.clock.now());
      this.#play(playout, next);
      try {
        for (const id of reached) this.#inbox.deliver({ kind: 'played', id });
      } catch (error) {
        call.fail(error);
      }
    });
  }
}
