import type { AudioSource, DisconnectReason, RemoteTrack, Room } from '@livekit/rtc-node';
import { atMost } from '../../clock/real.ts';
import type { Samples } from '../../clock/samples.ts';
import type { HostedCall } from '../../contracts/agent.ts';
import { infraError, messageOf } from '../../errors/errors.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import type { ParticipantInfo, TemporaryRoom } from './temporary-room.ts';
import { Microphone } from './microphone.ts';
import type { Rtc } from './rtc.ts';
import { endsWithin } from '../waiting.ts';

const JOIN_MS = 20_000;
const LEAVE_MS = 1500;
/** RFC 4733: a key's code is its place here. */
const DTMF_KEYS = '0123456789*#ABCD';
/** The track on which the agents SDK plays ambience, which would pass for a reply without end. */
const AMBIENCE = 'background_audio';
/** High enough that the codec adds little to what the scenario's channel did. */
const BITRATE = 64_000n;

/** What everyone in one call's room has in common. */
export interface RoomContext {
  readonly call: HostedCall;
  readonly rtc: Rtc;
  readonly temporary: TemporaryRoom;
}

/** One participant: a microphone, and an ear for the first voice in the room. */
export class RoomParticipant {
  readonly room: Room;
  readonly microphone: Microphone;
  /** Gets 10 ms at 16 kHz at a time, silence included. */
  onAudio: (pcm: Int16Array) => void = () => {};
  /** Whether someone has subscribed to the microphone. */
  isHeard = false;
  /** Whether audio is arriving. */
  hears = false;
  /** Called when someone removes this participant or deletes the room. */
  onDismissed: (() => void) | undefined;
  readonly #context: RoomContext;
  readonly #source: AudioSource;
  #voice: { track: RemoteTrack; stop(): void } | undefined;
  #joining: Promise<void> = Promise.resolve();
  #left = false;

  constructor(context: RoomContext, cushion?: Samples) {
    const { rtc, call } = context;
    this.#context = context;
    this.room = new rtc.Room();
    this.#source = new rtc.AudioSource(RATE_HZ, 1);
    this.microphone = new Microphone(call.clock, (pcm) => this.#capture(pcm), cushion);
    this.room
      .on(rtc.RoomEvent.Reconnecting, () => this.#cutOff())
      .on(rtc.RoomEvent.Disconnected, (reason) => this.#disconnected(reason))
      .on(rtc.RoomEvent.LocalTrackSubscribed, () => (this.isHeard = true))
      .on(rtc.RoomEvent.TrackSubscribed, (track, { name }) => {
        if (track.kind === rtc.TrackKind.KIND_AUDIO && name !== AMBIENCE && !this.#voice && !this.#left)
          this.#listen(track);
      })
      .on(rtc.RoomEvent.TrackUnsubscribed, (track) => {
        if (track === this.#voice?.track) this.#stopListening();
      });
  }

  async join(guest: ParticipantInfo): Promise<void> {
    const { call, temporary } = this.#context;
    let why = `nothing in ${JOIN_MS / 1000} s`;
    try {
      this.#joining = this.#connect(guest);
      if (await endsWithin(call, JOIN_MS, this.#joining)) return;
    } catch (error) {
      why = temporary.redact(messageOf(error));
    }
    throw infraError(
      `the LiveKit server at ${temporary.url} made the room, but it could not be joined (${why}): ` +
        "check that WebSockets and the server's WebRTC ports are open to this machine",
    );
  }

  /** It is not awaited, because it hangs while the connection is down. */
  press(digit: string): void {
    this.room.localParticipant?.publishDtmf(DTMF_KEYS.indexOf(digit), digit).catch((error: unknown) => {
      this.#fail('a key press', error);
    });
  }

  /** The agents SDK takes this for a finished turn. */
  chat(text: string): void {
    this.room.localParticipant?.sendText(text, { topic: 'lk.chat' }).catch((error: unknown) => {
      this.#fail('a typed turn', error);
    });
  }

  async leave(): Promise<void> {
    this.#left = true;
    // Joining a room after it has been deleted would make it again.
    await atMost(LEAVE_MS, this.#joining);
    this.#stopListening();
    await atMost(LEAVE_MS, this.room.disconnect());
    await this.#source.close();
  }

  async #connect(guest: ParticipantInfo): Promise<void> {
    const { rtc, temporary } = this.#context;
    await this.room.connect(temporary.url, await temporary.tokenFor(guest), {
      autoSubscribe: true,
      dynacast: false,
    });
    if (this.#left) return this.room.disconnect();
    await this.room.localParticipant!.publishTrack(
      rtc.LocalAudioTrack.createAudioTrack('microphone', this.#source),
      // DTX clips the start of a word.
      new rtc.TrackPublishOptions({
        source: rtc.TrackSource.SOURCE_MICROPHONE,
        dtx: false,
        audioEncoding: { maxBitrate: BITRATE },
      }),
    );
  }

  async #capture(pcm: Int16Array): Promise<void> {
    if (this.#left) return;
    try {
      await this.#source.captureFrame(new this.#context.rtc.AudioFrame(pcm, RATE_HZ, 1, pcm.length));
    } catch (error) {
      this.#fail('audio', error);
    }
  }

  #fail(what: string, error: unknown): void {
    const { call, temporary } = this.#context;
    // A room that has closed is reported as that.
    if (!this.#left && this.room.isConnected)
      call.fail(infraError(`${what} could not be sent to the room: ${temporary.redact(messageOf(error))}`));
  }

  /** Audio is lost while a client reconnects, so the call ends there. */
  #cutOff(): void {
    if (this.#left) return;
    const { call, temporary } = this.#context;
    call.fail(
      infraError(
        `the connection to the LiveKit server at ${temporary.url} was lost during the call: check the server and the network`,
      ),
    );
  }

  #disconnected(reason: DisconnectReason): void {
    if (this.#left) return;
    const { call, rtc } = this.#context;
    const { ROOM_DELETED, PARTICIPANT_REMOVED } = rtc.DisconnectReason;
    if (reason !== ROOM_DELETED && reason !== PARTICIPANT_REMOVED) return this.#cutOff();
    if (this.onDismissed) return this.onDismissed();
    call.fail(
      infraError('something else closed the room during the call: check what manages rooms on this server'),
    );
  }

  #listen(track: RemoteTrack): void {
    const reader = new this.#context.rtc.AudioStream(track, RATE_HZ, 1).getReader();
    this.#voice = { track, stop: () => void reader.cancel().catch(() => {}) };
    const read = async () => {
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        this.hears = true;
        this.onAudio(next.value.data);
      }
    };
    read().catch((error: unknown) => this.#context.call.fail(error));
  }

  #stopListening(): void {
    this.#voice?.stop();
    this.#voice = undefined;
  }
}
