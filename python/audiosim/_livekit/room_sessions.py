"""Takes the session that an entrypoint starts, and gives its RoomIO the line in place of tracks."""

from __future__ import annotations

import dataclasses
from typing import Any
from unittest import mock

from livekit import rtc
from livekit.agents import Agent, AgentSession, RoomIO, get_job_context, llm

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.tools import Tools
from . import internals as sdk
from .attach import AttachedSession
from .models import Models
from .room import Room
from .vendors import CLOUD_ONLY
from .versions import WITHOUT_CLOUD

_SIP = rtc.ParticipantKind.PARTICIPANT_KIND_SIP


class RoomSessions:
    def __init__(self, call: Call, room: Room, models: Models, tools: Tools) -> None:
        self._call = call
        self._room = room
        self._models = models
        self._tools = tools
        self.session: AgentSession[Any] | None = None
        self.attached: AttachedSession | None = None
        self._room_io: RoomIO | None = None
        self.on_the_line = call.loop.create_future()
        start_session, start_io, set_participant = AgentSession.start, RoomIO.start, RoomIO.set_participant

        async def start(session: AgentSession[Any], agent: Agent, **options: Any) -> Any:
            self._attach(session)
            return await start_session(session, agent, **{**options, **WITHOUT_CLOUD})

        async def start_on_the_line(room_io: RoomIO, **options: Any) -> None:
            self._connect(room_io)
            await start_io(room_io, **options)
            self._check_ready()

        def link(room_io: RoomIO, participant_identity: str | None) -> None:
            self.expect_caller(participant_identity)
            set_participant(room_io, participant_identity)

        call.patch(RoomIO, "set_participant", link)
        call.patch(AgentSession, "start", start)
        call.patch(RoomIO, "start", start_on_the_line)

    @property
    def has_heard_caller(self) -> bool:
        items = self.session.history.items if self.session else []
        return any(isinstance(item, llm.ChatMessage) and item.role == "user" for item in items)

    def expect_caller(self, identity: str | None, kinds: Any = None) -> None:
        """A scenario gives the caller no identity, so it takes the first that the agent waits for."""
        if self.has_heard_caller:
            return
        if identity:
            self._room.name_caller(identity)
        if kinds in (_SIP, [_SIP]) and not self._room.is_phone_call:
            self._call.fail(
                ConfigError(
                    "the agent waits for a SIP participant, and the caller is not on a phone. "
                    'Add caller: { attributes: { sip.phoneNumber: "+15550100" } } to the scenario.'
                )
            )

    def speak_for_avatar(self, session: AgentSession[Any]) -> None:
        self._attach(session).connect_output()

    def relink(self) -> None:
        """The session sets its echo warm-up by who its participant is."""
        if sdk.ON_LINKED.is_present and self._room_io and self._room_io.linked_participant:
            sdk.ON_LINKED.of(self.session)(self._room.caller)

    def _attach(self, session: AgentSession[Any]) -> AttachedSession:
        if self.attached and session is self.session:
            return self.attached
        if self.attached:
            self._call.fail(
                ConfigError(
                    "the agent starts a second AgentSession, as for a warm transfer, and a simulated call "
                    "has one. Mock the tool that starts it, under tools."
                )
            )
        self.session = session
        self.attached = AttachedSession(self._call, session, self._models, self._tools, {})
        session.on("agent_state_changed", self._check_ready)
        if sdk.ON_LINKED.is_present:
            self._keep_echo_warm_up(session)
        return self.attached

    def _keep_echo_warm_up(self, session: AgentSession[Any]) -> None:
        """The SDK drops it in a simulation, which would hide the first words that it costs in production."""
        on_linked = sdk.ON_LINKED.of(session)

        def as_in_production(participant: Any) -> None:
            with mock.patch.object(get_job_context(), "simulation_context", lambda: None):
                on_linked(participant)

        sdk.ON_LINKED.patch(self._call, session, as_in_production)

    def _connect(self, room_io: RoomIO) -> None:
        call, options = self._call, sdk.IO_OPTIONS.of(room_io)
        attached = self._attach(sdk.IO_SESSION.of(room_io))
        self._room_io = room_io
        self.expect_caller(sdk.IO_PARTICIPANT.of(room_io), options.participant_kinds)
        if audio_input := options.get_audio_input_options():
            attached.connect_input(lambda: room_io.linked_participant is self._room.caller)
            if audio_input.noise_cancellation:
                call.note("replaced", what="noise cancellation", by="nothing", why=CLOUD_ONLY)
        if options.get_audio_output_options():
            attached.connect_output()
        if options.get_video_input_options():
            call.note("replaced", what="video input", by="nothing", why="the caller has no camera")
        tracks = dict.fromkeys(("audio_input", "audio_output", "video_input", "text_output"), False)
        sdk.IO_OPTIONS.set(room_io, dataclasses.replace(options, **tracks))

    def _check_ready(self, _event: object = None) -> None:
        is_ready = self._room_io and self.session and self.session.agent_state != "initializing"
        if is_ready and not self.on_the_line.done():
            self.on_the_line.set_result(None)
