"""Builds a module's session, attaches it and starts it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from livekit import agents

from .._api import LiveKitParts, LiveKitSetup, world_of
from .._host.call import Call
from .._host.definition import build_setup
from .._host.errors import ConfigError
from . import internals as sdk
from .attach import AttachedSession, prepare_call
from .realtime import realtime_part

_PROBLEM = "the function under @audiosim.livekit_agent"


async def run_session(build: Callable[..., Any], call: Call) -> AttachedSession:
    models, tools = prepare_call(call)
    realtime = partial(realtime_part, call)
    parts = LiveKitParts(
        stt=models.stt, tts=models.tts, llm=models.llm, vad=models.vad, realtime=realtime, **world_of(call)
    )
    setup: LiveKitSetup = await build_setup(build, parts, LiveKitSetup, "livekit_agent")
    session = setup["session"]
    if not (isinstance(session, agents.AgentSession) and isinstance(setup["agent"], agents.Agent)):
        raise ConfigError(
            f"{_PROBLEM} must return an AgentSession as session and an instance of Agent as agent"
        )
    if sdk.STARTED.of(session):
        raise ConfigError(
            f"{_PROBLEM} started the session. Leave that to audiosim, "
            "and put what follows the start in on_start"
        )
    attached = AttachedSession(call, session, models, tools, setup)
    attached.connect_input()
    attached.connect_output()
    await session.start(setup["agent"], record=False)
    if on_start := setup.get("on_start"):
        attached.launch(on_start)
    return attached
