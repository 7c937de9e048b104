import type * as Rtc from '@livekit/rtc-node';
import { sleep } from '../../clock/clock.ts';
import type { Line } from '../../contracts/line.ts';
import { configError } from '../../errors/errors.ts';
import type { Rig } from '../livekit/rig.ts';

export const ROOM = { name: 'audiosim', sid: 'RM_audiosim' };
/** The SDK takes a SIP participant that no dispatch rule brought for one that was dialled. */
const SIP_RULE = 'sip.ruleID';
const KEYS = '0123456789*#ABCD';

export type Room = ReturnType<typeof createRoom>;

interface Info {
  sid: string;
  identity: string;
  kind: Rtc.ParticipantKind;
  attributes: Record<string, string>;
  name?: string;
  metadata?: string;
  disconnectReason?: Rtc.DisconnectReason;
}

/** A room with the caller in it and no server behind it. The objects are the SDK's own, less their I/O. */
export function createRoom(rig: Rig, line: Line) {
  const { call } = rig;
  const { rtc } = rig.sdk;
  const { ParticipantKind, ConnectionState, DisconnectReason, RoomEvent } = rtc;
  const given = call.caller.attributes;
  const isSip = Object.keys(given).some((name) => name.startsWith('sip.'));
  const callerInfo: Info = {
    sid: 'PA_caller',
    identity: 'caller',
    kind: isSip ? ParticipantKind.SIP : ParticipantKind.STANDARD,
    attributes: { ...(isSip && { 'sip.callStatus': 'active', [SIP_RULE]: 'SDR_audiosim' }), ...given },
  };
  const agentInfo: Info = { sid: 'PA_agent', identity: 'agent', kind: ParticipantKind.AGENT, attributes: {} };
  const rpcMethods: string[] = [];
  const caller = participant(rtc.RemoteParticipant.prototype, callerInfo);
  const agent = Object.assign(
    participant(rtc.LocalParticipant.prototype, agentInfo),
    withoutIo(rig, agentInfo, rpcMethods),
  );
  let isConnected = false;
  let hasCaller = true;
  let isCallerNamed = false;
  let isCallEnded = false;

  let onHangUp = () => {};
  const hungUp = new Promise<void>((resolve) => (onHangUp = resolve));
  const hangUp = () => {
    if (!rig.ending) line.send({ kind: 'hangup' });
    rig.ending = true;
    onHangUp();
  };
  const listCaller = () => {
    room.remoteParticipants.clear();
    if (isConnected && hasCaller) room.remoteParticipants.set(caller.identity, caller);
  };
  const setConnected = (connected: boolean) => {
    isConnected = connected;
    listCaller();
    room.emit(RoomEvent.ConnectionStateChanged, room.connectionState);
  };

  class OfflineRoom extends rtc.Room {
    override get isConnected(): boolean {
      return isConnected;
    }

    override get connectionState(): Rtc.ConnectionState {
      return isConnected ? ConnectionState.CONN_CONNECTED : ConnectionState.CONN_DISCONNECTED;
    }

    override async connect(): Promise<void> {
      // What the entry has set going meanwhile, such as a first handoff, gets as far as it would in a real room.
      await sleep(call.clock, 0);
      if (isConnected) return;
      Object.assign(this, { info: { ...ROOM, metadata: '', numParticipants: 2, numPublishers: 2 } });
      this.localParticipant = agent;
      setConnected(true);
    }

    override async disconnect(): Promise<void> {
      hangUp();
      if (!isConnected) return;
      setConnected(false);
      this.emit(RoomEvent.Disconnected, DisconnectReason.CLIENT_INITIATED);
    }
  }
  const room: Rtc.Room = new OfflineRoom();

  return {
    rtc: room,
    caller,
    agentInfo,
    rpcMethods,
    hangUp,
    hungUp,
    /** Whether the server was told to drop the caller. */
    isCallEnded: () => isCallEnded,
    endCall(): void {
      isCallEnded = true;
      hangUp();
    },
    isPhoneCall: () => callerInfo.kind === ParticipantKind.SIP,

    /** A scenario gives the caller no identity, so it takes the first that the agent asks for. */
    expectCaller(identity: string | null | undefined, kinds?: readonly Rtc.ParticipantKind[]): void {
      if (identity && !isCallerNamed) {
        isCallerNamed = true;
        callerInfo.identity = identity;
        listCaller();
      }
      if (!kinds?.includes(ParticipantKind.SIP) || kinds.includes(callerInfo.kind)) return;
      throw configError(
        'the agent waits for a SIP participant, and the caller is not on a phone. ' +
          'Add caller: { attributes: { sip.phoneNumber: "+15550100" } } to the scenario.',
      );
    },

    /** The caller turns out to be the one whom the agent dials. */
    answer(identity: string | undefined, number: string): void {
      isCallerNamed = true;
      Object.assign(callerInfo, { identity: identity || callerInfo.identity, kind: ParticipantKind.SIP });
      Object.assign(callerInfo.attributes, {
        'sip.callStatus': 'active',
        'sip.phoneNumber': number,
        [SIP_RULE]: '',
      });
      listCaller();
      room.emit(RoomEvent.ParticipantConnected, caller);
    },

    press(key: string): void {
      room.emit(RoomEvent.DtmfReceived, KEYS.indexOf(key), key, caller);
    },

    dropCaller(): void {
      hasCaller = false;
      callerInfo.disconnectReason = DisconnectReason.CLIENT_INITIATED;
      listCaller();
      if (isConnected) room.emit(RoomEvent.ParticipantDisconnected, caller);
    },
  };
}

/** Its constructor would ask for a native handle. */
function participant<Kind extends object>(prototype: Kind, info: Info): Kind {
  return Object.assign(Object.create(prototype) as Kind, { info, trackPublications: new Map() });
}

/** The caller is a phone: it takes no data, and answers no RPC. */
function withoutIo(rig: Rig, info: Info, rpcMethods: string[]): object {
  const { RpcError } = rig.sdk.rtc;
  const stream = { streamId: 'audiosim' };
  const discard = async () => stream;
  const open = async () => ({ info: stream, write: discard, close: discard });
  const sending = [
    'publishData',
    'publishDtmf',
    'publishTranscription',
    'unpublishTrack',
    'sendText',
    'sendFile',
  ];
  return {
    ...Object.fromEntries([...sending, 'sendChatMessage', 'editChatMessage'].map((name) => [name, discard])),
    streamText: open,
    streamBytes: open,
    registerRpcMethod: (name: string) => void rpcMethods.push(name),
    unregisterRpcMethod() {},
    setAttributes: async (attributes: object) => void Object.assign(info.attributes, attributes),
    updateMetadata: async (metadata: string) => void (info.metadata = metadata),
    updateName: async (name: string) => void (info.name = name),
    async performRpc({ method }: Rtc.PerformRpcParams) {
      rig.replaced(`RPC ${method}`, 'an error', 'the caller has no frontend');
      throw new RpcError(RpcError.ErrorCode.UNSUPPORTED_METHOD, 'Method not supported at destination');
    },
    async publishTrack(track: Rtc.LocalTrack) {
      rig.replaced(`track ${track.name}`, 'nothing', 'the line has one track');
      return { sid: 'TR_audiosim', name: track.name, track, async waitForSubscription() {} };
    },
  };
}
