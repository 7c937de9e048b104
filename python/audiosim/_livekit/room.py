"""A room with the caller in it and no server behind it. The objects are the SDK's own, less their I/O."""

from __future__ import annotations

import time
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from livekit import rtc

from .._host.call import Call
from . import internals as sdk

ROOM_NAME = "audiosim"
ROOM_SID = "RM_audiosim"
CALLER = "caller"
# The SDK takes a SIP participant that no dispatch rule brought for one that was dialled.
SIP_RULE = "sip.ruleID"
_KEYS = "0123456789*#ABCD"


def _owned(**info: Any) -> Any:
    """With no native handle, which the SDK then has nothing to release for."""
    active = rtc.ParticipantState.PARTICIPANT_STATE_ACTIVE
    return sdk.OWNED_PARTICIPANT.value(info={**info, "state": active, "joined_at": int(time.time() * 1000)})


class _Writer:
    """A text or byte stream that nobody reads."""

    info = SimpleNamespace(stream_id="audiosim")

    async def write(self, _data: object) -> None:
        pass

    async def aclose(self, **_options: Any) -> None:
        pass


class _Agent(rtc.LocalParticipant):
    """The caller is a phone: it takes no data, and answers no RPC."""

    def __init__(self, call: Call) -> None:
        kind = rtc.ParticipantKind.PARTICIPANT_KIND_AGENT
        super().__init__(None, _owned(sid="PA_agent", identity="agent", kind=kind))  # type: ignore[arg-type]
        self._call = call

    async def set_attributes(self, attributes: dict[str, str]) -> None:
        sdk.PARTICIPANT_INFO.of(self).attributes.update(attributes)

    async def set_metadata(self, metadata: str) -> None:
        sdk.PARTICIPANT_INFO.of(self).metadata = metadata

    async def set_name(self, name: str) -> None:
        sdk.PARTICIPANT_INFO.of(self).name = name

    def register_rpc_method(self, method_name: str, handler: Any = None) -> Any:
        return handler or (lambda decorated: decorated)

    async def perform_rpc(self, *, method: str, **_options: Any) -> str:
        self._call.note("replaced", what=f"RPC {method}", by="an error", why="the caller has no frontend")
        raise rtc.RpcError(rtc.RpcError.ErrorCode.UNSUPPORTED_METHOD, "Method not supported at destination")

    async def publish_track(self, track: Any, *_args: Any, **_options: Any) -> Any:
        self._call.note("replaced", what=f"track {track.name}", by="nothing", why="the line has one track")
        return SimpleNamespace(sid="TR_audiosim", name=track.name, track=track)

    async def _discard(self, *_args: Any, **_options: Any) -> Any:
        return _Writer.info

    async def _open_stream(self, *_args: Any, **_options: Any) -> Any:
        return _Writer()

    def _ignore(self, *_args: Any, **_options: Any) -> None:
        pass

    publish_data = publish_dtmf = publish_transcription = unpublish_track = _discard
    send_text = send_bytes = send_file = _discard
    stream_text = stream_bytes = _open_stream
    unregister_rpc_method = set_track_subscription_permissions = _ignore


class Room(rtc.Room):
    def __init__(self, call: Call) -> None:
        super().__init__(call.loop)
        self._call = call
        self._is_connected = False
        self._has_caller = True
        self.agent = _Agent(call)
        attributes = call.settings["caller"]["attributes"]
        self.is_phone_call = any(name.startswith("sip.") for name in attributes)
        kinds = rtc.ParticipantKind
        if self.is_phone_call:
            attributes = {"sip.callStatus": "active", SIP_RULE: "SDR_audiosim", **attributes}
        kind = kinds.PARTICIPANT_KIND_SIP if self.is_phone_call else kinds.PARTICIPANT_KIND_STANDARD
        self.caller = rtc.RemoteParticipant(
            _owned(sid="PA_caller", identity=CALLER, kind=kind, attributes=attributes)
        )
        info = sdk.ROOM_INFO.of(self)
        info.name, info.sid, info.num_participants, info.num_publishers = ROOM_NAME, ROOM_SID, 2, 2

    @property
    def local_participant(self) -> rtc.LocalParticipant:
        return self.agent

    @property
    def remote_participants(self) -> Mapping[str, rtc.RemoteParticipant]:
        return {self.caller.identity: self.caller} if self._is_connected and self._has_caller else {}

    @property
    def connection_state(self) -> rtc.ConnectionState.ValueType:
        states = rtc.ConnectionState
        return states.CONN_CONNECTED if self._is_connected else states.CONN_DISCONNECTED

    def isconnected(self) -> bool:
        return self._is_connected

    async def connect(self, *_args: Any, **_options: Any) -> None:
        self._is_connected = True
        self.emit("connection_state_changed", self.connection_state)

    async def disconnect(self, *, reason: Any = rtc.DisconnectReason.CLIENT_INITIATED) -> None:
        self._call.hang_up()
        if self._is_connected:
            self._is_connected = False
            self.emit("connection_state_changed", self.connection_state)
            self.emit("disconnected", reason)

    def name_caller(self, identity: str) -> None:
        if self.caller.identity == CALLER:
            sdk.PARTICIPANT_INFO.of(self.caller).identity = identity

    def answer(self, identity: str, number: str) -> None:
        """The caller turns out to be the one whom the agent dials."""
        self.is_phone_call = True
        info = sdk.PARTICIPANT_INFO.of(self.caller)
        info.identity, info.kind = identity or info.identity, rtc.ParticipantKind.PARTICIPANT_KIND_SIP
        info.attributes.update({"sip.callStatus": "active", "sip.phoneNumber": number, SIP_RULE: ""})
        self.emit("participant_connected", self.caller)
        self.emit("participant_active", self.caller)

    def press(self, key: str) -> None:
        self.emit("sip_dtmf_received", rtc.SipDTMF(code=_KEYS.index(key), digit=key, participant=self.caller))

    def drop_caller(self) -> None:
        if self._has_caller:
            self._has_caller = False
            sdk.PARTICIPANT_INFO.of(self.caller).disconnect_reason = rtc.DisconnectReason.CLIENT_INITIATED
            self.emit("participant_disconnected", self.caller)
