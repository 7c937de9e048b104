import type { voice } from '@livekit/agents';
import type { Running } from '../../contracts/agent.ts';
import type { Line, Packet } from '../../contracts/line.ts';
import { configError } from '../../errors/errors.ts';
import { attach } from '../livekit/attach.ts';
import * as internals from '../livekit/internals.ts';
import type { Models } from '../livekit/models.ts';
import { CLOUD_ONLY, type Rig } from '../livekit/rig.ts';
import type { Loader } from '../module/loader.ts';
import { DeclaredTools } from './declared-tools.ts';
import type { Room } from './room.ts';

/** Takes the session that an entry starts, and gives its RoomIO the line in place of tracks. */
export class RoomSessions {
  /** Set even if it was started in no room. */
  session: voice.AgentSession | undefined;
  running: Running | undefined;
  /** Settles once a session listens in the room. */
  readonly ready: Promise<void>;
  /** The session has closed, and the scripted LLM has nothing left to answer. */
  isOver = false;
  readonly #rig: Rig;
  readonly #line: Line;
  readonly #room: Room;
  readonly #models: Models;
  readonly #tools: DeclaredTools;
  #onReady = () => {};
  #onPacket = (_packet: Packet) => {};
  #hasAvatar = false;
  #connectOutput = () => {};
  #closed = Promise.resolve();

  constructor(rig: Rig, line: Line, room: Room, models: Models, loader: Loader) {
    this.#rig = rig;
    this.#line = line;
    this.#room = room;
    this.#models = models;
    this.#tools = new DeclaredTools(rig.call.trace, loader);
    this.ready = new Promise((resolve) => (this.#onReady = resolve));
    const { AgentSession, RoomIO } = rig.sdk.agents.voice;
    const take = (session: voice.AgentSession) => this.#take(session);
    const connect = (io: voice.RoomIO) => this.#connect(io);
    const checkReady = () => this.#checkReady();
    const startSession = Reflect.get(AgentSession.prototype, 'start');
    const startIo = Reflect.get(RoomIO.prototype, 'start');
    rig.patch(AgentSession.prototype, 'start', async function (this: voice.AgentSession, options) {
      take(this);
      // Recording is for LiveKit Cloud, and does not change what the caller hears.
      await startSession.call(this, { ...options, record: false });
      checkReady();
    });
    rig.patch(RoomIO.prototype, 'start', function (this: voice.RoomIO) {
      connect(this);
      startIo.call(this);
      checkReady();
    });
  }

  get hasHeardCaller(): boolean {
    return (
      this.session?.history.items.some((item) => item.type === 'message' && item.role === 'user') ?? false
    );
  }

  push(packet: Packet): void {
    this.#onPacket(packet);
  }

  speakForAvatar(): void {
    this.#hasAvatar = true;
    this.#connectOutput();
  }

  /** The caller has turned out to be another kind of participant. */
  relink(): void {
    if (this.running) internals.ON_LINKED.of(this.session!)?.call(this.session, this.#room.caller);
  }

  /** The caller leaves, and the session closes: for that reason, unless its options say otherwise. */
  async close(): Promise<void> {
    this.#refusePushToTalk();
    this.#models.flushStreams();
    this.#room.dropCaller();
    const { session } = this;
    if (session && internals.CLOSING.of(session)) await this.#closed;
    await (this.running?.stop() ?? session?.close());
    this.#tools.note();
    this.isOver = true;
  }

  #refusePushToTalk(): void {
    const methods = this.#room.rpcMethods.join(', ');
    if (this.session?.turnDetection !== 'manual' || !methods || this.hasHeardCaller) return;
    this.#refuse(
      `the agent's turns end by RPC (${methods}), and the caller has no frontend. ` +
        'Set endpointing.turn_detector: none to end them by VAD.',
    );
  }

  #take(session: voice.AgentSession): void {
    if (this.session === session) return;
    if (this.session) {
      this.#refuse(
        'the agent starts a second AgentSession, as for a warm transfer, and a simulated call has one. ' +
          'Mock the tool that starts it, under tools.',
      );
    }
    this.session = session;
    const { Close } = this.#rig.sdk.agents.voice.AgentSessionEventTypes;
    this.#closed = new Promise((resolve) => session.once(Close, () => resolve()));
  }

  #refuse(message: string): never {
    const error = configError(message);
    this.#rig.call.fail(error);
    throw error;
  }

  #connect(io: voice.RoomIO): void {
    const rig = this.#rig;
    const [input, output] = [internals.IO_INPUT.of(io), internals.IO_OUTPUT.of(io)];
    const session = internals.IO_SESSION.of(io);
    this.#take(session);
    this.#room.expectCaller(internals.IO_PARTICIPANT.of(io), input.participantKinds);
    if (!this.running) this.#attach(session, { hears: input.audioEnabled, speaks: output.audioEnabled });
    if (input.audioEnabled && input.noiseCancellation)
      rig.replaced('noise cancellation', 'nothing', CLOUD_ONLY);
    if (input.videoEnabled) rig.replaced('video input', 'nothing', 'the caller has no camera');
    Object.assign(input, { audioEnabled: false, videoEnabled: false });
    Object.assign(output, { audioEnabled: false, transcriptionEnabled: false });
  }

  #attach(session: voice.AgentSession, { hears, speaks }: { hears: boolean; speaks: boolean }): void {
    const line: Line = {
      send: (packet) => this.#line.send(packet),
      onPacket: (listener) => void (this.#onPacket = listener),
    };
    this.running = attach(this.#rig, line, this.#models, {
      session,
      onDtmf: (digit) => this.#room.press(digit),
      declaresTool: (name) => this.#tools.has(name),
    })();
    const { audio } = session.output;
    this.#connectOutput = () => void (session.output.audio ??= audio);
    if (!hears) session.input.audio = null;
    if (!speaks && !this.#hasAvatar) session.output.audio = null;
  }

  #checkReady(): void {
    if (this.running && internals.STARTED.of(this.session!)) this.#onReady();
  }
}
