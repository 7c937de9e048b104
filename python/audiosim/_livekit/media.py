"""Stands in for what an agent publishes beside its voice: background audio and avatars."""

from __future__ import annotations

import functools
from typing import Any
from urllib.parse import urlsplit

from livekit.agents import AgentSession, BackgroundAudioPlayer, PlayHandle
from livekit.agents.voice.avatar import AvatarSession

from .._host.answers import answer_requests
from .._host.call import Call
from . import internals as sdk
from .room_sessions import RoomSessions
from .vendors import construct_without_keys, each_subclass, name_of


async def _nothing(*_args: Any, **_options: Any) -> None:
    pass


def stand_in_for_media(call: Call, sessions: RoomSessions) -> None:
    _silence_background(call)

    async def start(avatar: Any, agent_session: AgentSession[Any], *_args: Any, **_options: Any) -> str:
        call.note("replaced", what=f"avatar {name_of(type(avatar))}", by="the agent's voice alone")
        sessions.speak_for_avatar(agent_session)
        _answer_for_avatar(call, name_of(type(avatar)).partition(".")[0])
        # Some vendors answer with their session's id.
        return "audiosim"

    def adopt(vendor: type) -> None:
        construct_without_keys(call, vendor)
        call.patch(vendor, "start", start)
        for name in ("wait_for_join", "aclose"):
            call.patch(vendor, name, _nothing)

    each_subclass(call, AvatarSession, adopt)


def _answer_for_avatar(call: Call, vendor: str) -> None:
    """An agent may steer its avatar, as with a pose, through that vendor's API."""
    listed: set[str] = set()

    def answer(_method: str, url: object) -> bytes | None:
        host = urlsplit(str(url)).hostname or ""
        if host.split(".")[-2:-1] not in ([vendor], [f"{vendor}api"]):
            return None
        if host not in listed:
            listed.add(host)
            note = functools.partial(call.note, "replaced", what=f"requests to {host}", by="a plain success")
            # A blocking client may be on a thread of its own.
            call.loop.call_soon_threadsafe(note)
        return b"{}"

    answer_requests(call, answer)


def _silence_background(call: Call) -> None:
    def construct(player: BackgroundAudioPlayer, **_options: Any) -> None:
        player.publication = None
        call.note("replaced", what="background audio", by="silence", why="the line carries only the voice")

    def play(*_args: Any, **_options: Any) -> PlayHandle:
        handle = PlayHandle()
        sdk.MARK_PLAYED.of(handle)()
        return handle

    for name, method in {"__init__": construct, "start": _nothing, "play": play, "aclose": _nothing}.items():
        call.patch(BackgroundAudioPlayer, name, method)
