"""What an agent module uses. A framework is imported only when a call needs it."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypedDict

from ._host.definition import AgentDefinition, Running
from ._host.loop import VirtualLoop

if TYPE_CHECKING:
    from livekit import agents
    from pipecat.audio.vad.vad_analyzer import VADAnalyzer
    from pipecat.pipeline.worker import PipelineWorker
    from pipecat.services.llm_service import LLMService
    from pipecat.services.stt_service import STTService
    from pipecat.services.tts_service import TTSService

    from ._host.call import Call
    from ._pipecat.transport import LineTransport


@dataclass(frozen=True)
class Caller:
    """What the agent could know of who is calling."""

    language: str
    attributes: Mapping[str, str]


@dataclass(frozen=True)
class _World:
    userdata: Any
    """The scenario's `userdata`, untouched."""
    now: datetime
    """The scenario's date and time at the start of the call, in its time zone."""
    timezone: str
    caller: Caller


def world_of(call: Call) -> dict[str, Any]:
    settings = call.settings
    return {
        "userdata": settings.get("userdata"),
        "now": datetime.fromtimestamp(settings["epochMs"] / 1000).astimezone(),
        "timezone": settings["timezone"],
        "caller": Caller(**settings["caller"]),
    }


@dataclass(frozen=True)
class LiveKitParts(_World):
    """Where the scenario says `own`, a model is NOT_GIVEN: write `parts.llm or openai.LLM()`."""

    stt: agents.NotGivenOr[agents.stt.STT[Any]]
    tts: agents.NotGivenOr[agents.tts.TTS[Any]]
    llm: agents.NotGivenOr[agents.llm.LLM[Any]]
    vad: agents.vad.VAD
    realtime: Callable[..., agents.llm.RealtimeModel]
    """Gives the simulated speech-to-speech model. Given your vendor's, it takes turns as that is set to."""


@dataclass(frozen=True)
class PipecatParts(_World):
    """Where the scenario says `own`, a service is None: write `parts.llm or OpenAILLMService(...)`."""

    transport: LineTransport
    # `| Any` in place of `| None`, so that a module which never says `own` needs no checks.
    stt: STTService | Any
    tts: TTSService | Any
    llm: LLMService[Any] | Any
    vad: VADAnalyzer
    realtime: Callable[..., LLMService[Any]]
    """Gives a speech-to-speech service on the simulated model: yours, if you pass it, or else OpenAI's."""


class Extras(TypedDict, total=False):
    tools: Mapping[str, Callable[..., Any]]
    """Mocks by tool name, for this call only. The scenario's `tools` win over them."""
    state: Callable[[], Any]
    """Read when the call is over, and graded by `expect.state`."""


class LiveKitExtras(Extras, total=False):
    agents: Sequence[agents.Agent]
    """Agents that the call may be handed to, so that their tools can be mocked in every call."""
    on_start: Callable[[], Any]
    """What the worker's entrypoint does after `session.start`, such as a greeting."""
    on_dtmf: Callable[[str], Any]
    """What the worker does on the room's `sip_dtmf_received`."""


class LiveKitSetup(LiveKitExtras):
    """What the function builds for one call."""

    session: agents.AgentSession[Any]
    """Not yet started."""
    agent: agents.Agent
    """The agent that answers the call."""


class PipecatSetup(Extras):
    """What the function builds for one call."""

    worker: PipelineWorker
    """Not yet running."""


def livekit_agent(build: Callable[[LiveKitParts], LiveKitSetup | Awaitable[LiveKitSetup]]) -> AgentDefinition:
    """Marks the function that builds a real `AgentSession` from the parts, once for each call."""

    async def start(call: Call) -> Running:
        from ._livekit.session import run_session

        return await run_session(build, call)

    return AgentDefinition(start, package="livekit-agents")


def pipecat_agent(build: Callable[[PipecatParts], PipecatSetup | Awaitable[PipecatSetup]]) -> AgentDefinition:
    """Marks the function that builds a real `PipelineWorker` from the parts, once for each call."""

    async def start(call: Call) -> Running:
        from ._pipecat.pipeline import run_pipeline

        return await run_pipeline(build, call)

    return AgentDefinition(start, package="pipecat-ai")


@asynccontextmanager
async def hold(why: str) -> AsyncIterator[None]:
    """Keeps the virtual clock still during real I/O. Anywhere else it does nothing."""
    loop = asyncio.get_running_loop()
    if isinstance(loop, VirtualLoop):
        async with loop.holds.hold(why):
            yield
    else:
        yield
