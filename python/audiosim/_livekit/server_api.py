"""Answers the server API's requests: those that end or place the call act on it, and none is sent."""

from __future__ import annotations

from typing import Any

from livekit import api

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.keys import any_key
from . import internals as sdk
from .room import Room
from .room_sessions import RoomSessions


class ServerApi:
    def __init__(self, call: Call, room: Room, sessions: RoomSessions) -> None:
        self._call = call
        self._room = room
        self._sessions = sessions
        self._has_dialled = False
        self.has_ended_call = False
        for client in (api.LiveKitAPI, api.AccessToken):
            call.patch(client, "__init__", any_key()(client.__init__))
        sdk.API_REQUEST.patch(call, sdk.API_REQUEST.owner, self._request)

    async def _request(
        self, service: str, method: str, asked: Any, _headers: Any, response: Any, **_options: Any
    ) -> Any:
        caller = self._room.caller
        is_here = self._room.name in (getattr(asked, "room", None), getattr(asked, "room_name", None))
        is_caller = is_here and caller.identity in (
            getattr(asked, "identity", None),
            getattr(asked, "participant_identity", None),
        )
        match method:
            case "DeleteRoom" if is_here:
                self._end_call()
            case "RemoveParticipant" | "MoveParticipant" if is_caller:
                self._end_call()
            case "TransferSIPParticipant" if is_caller:
                self._call.note(
                    "replaced", what=f"SIP transfer to {asked.transfer_to}", by="the end of the call"
                )
                self._end_call()
            case "RemoveParticipant" | "MoveParticipant" | "TransferSIPParticipant":
                raise api.TwirpError(api.TwirpErrorCode.NOT_FOUND, "participant not found", status=404)
            case "CreateSIPParticipant":
                self._dial(asked, is_here)
                return response(participant_identity=caller.identity, room_name=self._room.name)
            case "GetParticipant" if is_caller:
                return self._describe_caller()
            case "ListParticipants" if is_here:
                return response(participants=[self._describe_caller()])
            case _:
                self._call.note("replaced", what=f"LiveKit API {service}.{method}", by="an empty answer")
        return response()

    def _end_call(self) -> None:
        self.has_ended_call = True
        self._call.hang_up()

    def _dial(self, asked: api.CreateSIPParticipantRequest, is_here: bool) -> None:
        if self._has_dialled or not is_here or self._sessions.has_heard_caller:
            self._call.fail(
                ConfigError(
                    "the agent dials a second party, and a simulated call has one. "
                    "Mock the tool that dials, under tools."
                )
            )
        self._has_dialled = True
        self._call.note("replaced", what="the outbound SIP call", by="the caller, who answers at once")
        self._room.answer(asked.participant_identity, asked.sip_call_to)
        self._sessions.relink()

    def _describe_caller(self) -> api.ParticipantInfo:
        caller = self._room.caller
        kind = "SIP" if self._room.is_phone_call else "STANDARD"
        return api.ParticipantInfo(
            sid=caller.sid, identity=caller.identity, kind=kind, state="ACTIVE", attributes=caller.attributes
        )
