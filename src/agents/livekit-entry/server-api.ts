import { configError } from '../../errors/errors.ts';
import type { Scope } from '../../sandbox/scope.ts';
import type { Rig } from '../livekit/rig.ts';
import { ROOM, type Room } from './room.ts';
import type { RoomSessions } from './room-sessions.ts';

const TWIRP = /\/twirp\/livekit\.(\w+)\/(\w+)$/;

type Asked = Partial<
  Record<'room' | 'roomName' | 'identity' | 'participantIdentity' | 'transferTo' | 'sipCallTo', string>
>;

/** Answers the server API's requests: those that end or place the call act on it, and none is sent. */
export function serveApi(rig: Rig, scope: Scope, room: Room, sessions: RoomSessions): void {
  const { caller } = room;
  let hasDialled = false;

  const describeCaller = () => {
    const { sid, identity, attributes } = caller;
    return { sid, identity, attributes, kind: room.isPhoneCall() ? 'SIP' : 'STANDARD', state: 'ACTIVE' };
  };

  function dial(asked: Asked, isHere: boolean): object {
    if (hasDialled || !isHere || sessions.hasHeardCaller) {
      const fix = 'Mock the tool that dials, under tools.';
      rig.call.fail(configError(`the agent dials a second party, and a simulated call has one. ${fix}`));
      return {};
    }
    hasDialled = true;
    rig.replaced('the outbound SIP call', 'the caller, who answers at once');
    room.answer(asked.participantIdentity, asked.sipCallTo ?? '');
    sessions.relink();
    return { participantIdentity: caller.identity, roomName: ROOM.name };
  }

  /** Gives nothing for a participant who is not there. */
  function answer(service: string, method: string, asked: Asked): object | undefined {
    const isHere = (asked.room ?? asked.roomName) === ROOM.name;
    const isCaller = isHere && (asked.identity ?? asked.participantIdentity) === caller.identity;
    const isRemoval = ['RemoveParticipant', 'MoveParticipant', 'TransferSIPParticipant'].includes(method);
    if (isRemoval && !isCaller) return undefined;
    if (method === 'CreateSIPParticipant') return dial(asked, isHere);
    if (method === 'GetParticipant' && isCaller) return describeCaller();
    if (method === 'ListParticipants' && isHere) return { participants: [describeCaller()] };
    if (method === 'TransferSIPParticipant')
      rig.replaced(`SIP transfer to ${asked.transferTo}`, 'the end of the call');
    if (isRemoval || (method === 'DeleteRoom' && isHere)) room.endCall();
    else rig.replaced(`LiveKit API ${service}.${method}`, 'an empty answer');
    return {};
  }

  const { fetcher } = scope;
  scope.fetcher = (request, send) => {
    const [, service, method] = TWIRP.exec(new URL(request.url).pathname) ?? [];
    if (!service || !method) return fetcher?.(request, send);
    return rig.call.clock.hold('the server API', request.json()).then((asked) => {
      const body = answer(service, method, asked as Asked);
      return Response.json(body ?? { code: 'not_found', msg: 'participant not found' }, {
        status: body ? 200 : 404,
      });
    });
  };
}
