"""Connects a realtime service to the simulated model.

OpenAI's and Gemini's run whole, down to their socket, since their own code decides what is committed,
cancelled and truncated. OpenAI's stands in for any other vendor's.
"""

from __future__ import annotations

import importlib
import inspect
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from pipecat.frames.frames import Frame, LLMContextFrame, StartFrame
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import LLMService

from .._host.call import Call
from .._host.errors import ConfigError, unsupported
from .._host.internals import Name
from .._host.keys import any_key
from . import internals as sdk
from .classes import beneath, derive, is_users_class

_OPENAI = "pipecat.services.openai.realtime.llm"
# By API: its service, and the function that opens its socket.
_SERVICES = {
    "openai": (Name(_OPENAI, "OpenAIRealtimeLLMService"), Name(_OPENAI, "websocket_connect")),
    "gemini": (
        Name("pipecat.services.google.gemini_live.llm", "GeminiLiveLLMService"),
        Name("google.genai.live", "ws_connect"),
    ),
}
_MARK = "audiosim_api"
_PLACEHOLDER = "audiosim-placeholder"


def api_of(kind: type) -> str | None:
    """Whose protocol the service speaks, if it has a stand-in."""
    imported = {api: service for api, (service, _) in _SERVICES.items() if service.place in sys.modules}
    return next((api for api, service in imported.items() if issubclass(kind, service.value)), None)


def is_simulated_realtime(service: object) -> bool:
    return hasattr(service, _MARK)


def model_ends_turns(processors: Sequence[object]) -> bool:
    return any(is_simulated_realtime(each) and _has_server_vad(each) for each in processors)


def _has_server_vad(service: Any) -> bool:
    settings = sdk.SETTINGS.of(service)
    if getattr(service, _MARK) == "gemini":
        return not getattr(settings.vad, "disabled", False)
    audio_input = getattr(settings.session_properties.audio, "input", None)
    return getattr(audio_input, "turn_detection", None) is not False


def realtime_class(call: Call, kind: type, vendor: Any) -> Any:
    """For an entry: `kind`, constructed with no key and connected to the simulated model."""

    def construct(service: Any, *args: Any, **options: Any) -> None:
        if "api_key" in options:
            options["api_key"] = options["api_key"] or _PLACEHOLDER
        with any_key():
            vendor.__init__(service, *args, **options)
        _simulate(call, service)

    members: dict[str, Any] = {"__init__": construct}
    if hasattr(vendor, sdk.VERTEX_CREDENTIALS.name):
        # Vertex AI fetches a token as it is constructed, and speaks the same protocol as the Gemini API.
        members[sdk.VERTEX_CREDENTIALS.name] = staticmethod(lambda *_args: None)
        members["create_client"] = _create_keyed_client
    return beneath(kind, vendor, derive(vendor, (vendor,), members))


def _create_keyed_client(service: Any) -> None:
    sdk.GEMINI_KEY.set(service, _PLACEHOLDER)
    _SERVICES["gemini"][0].value.create_client(service)


def like_other_vendor(call: Call, built: Any, blank: Any = None) -> LLMService[Any]:
    """OpenAI's service, with the tools, the instructions and the events of another vendor's."""
    name = type(built).__name__
    # A full-duplex model takes no turns, and a subclass's own code would not run.
    if "Live" in name or is_users_class(type(built)) or not _describes_itself():
        raise ConfigError(
            f"{name} is a realtime service that audiosim cannot simulate. "
            "To call the real one, say llm: own and run with --clock wall."
        )
    settings = sdk.SETTINGS.of(built)
    properties = getattr(settings, "session_properties", None)
    medium = getattr(getattr(built, sdk.ULTRAVOX_PARAMS.name, None), "output_medium", None)
    service = _openai_service(
        blank,
        modalities=["text"] if medium == "text" else getattr(properties, "output_modalities", None),
        system_instruction=settings.system_instruction or getattr(properties, "instructions", None),
        tools=sdk.SERVICE_TOOLS.of(built)(),
        has_server_vad=properties is None or built.service_metadata_frame().user_turn_strategies is not None,
    )
    for event in sdk.EVENT_HANDLERS.of(built).keys() - sdk.EVENT_HANDLERS.of(service).keys():
        sdk.REGISTER_EVENT.of(service)(event)
    for method, _ in inspect.getmembers(type(built), inspect.iscoroutinefunction):
        if not hasattr(service, method):
            setattr(service, method, partial(_skip, call, f"{name}.{method}"))
    if name.startswith("Ultravox"):
        _speak_first(service)
    call.note("replaced", what=f"realtime service {name}", by="OpenAI's, on the simulated model")
    return _simulate(call, service, is_named=False)


def _describes_itself() -> bool:
    """In an older release, a service does not say what its tools are or who ends its turns."""
    return sdk.SERVICE_TOOLS.is_present and sdk.DESCRIBE_SERVICE.is_present


def _speak_first(service: Any) -> None:
    """Ultravox opens the conversation unasked, where OpenAI's service waits for a context."""
    process = service.process_frame

    async def process_frame(frame: Frame, direction: FrameDirection) -> None:
        await process(frame, direction)
        if isinstance(frame, StartFrame):
            await process(LLMContextFrame(LLMContext()), direction)

    service.process_frame = process_frame


async def _skip(call: Call, method: str, *_args: Any, **_options: Any) -> None:
    call.note("replaced", what=method, by="nothing", why="only that vendor has it")


def realtime_part(call: Call, service: LLMService[Any] | None = None) -> LLMService[Any]:
    """For a module."""
    if call.keeps_own("llm"):
        if service is None:
            raise ConfigError(
                "the scenario says llm: own, so parts.realtime needs your service as its argument"
            )
        return service
    if service is None:
        return _simulate(call, _openai_service(), is_named=False)
    return _simulate(call, service) if api_of(type(service)) else like_other_vendor(call, service)


def _openai_service(
    blank: Any = None,
    *,
    tools: Any = None,
    modalities: Any = None,
    has_server_vad: bool = True,
    **settings: Any,
) -> Any:
    """`blank` is an object of another class that has yet to be constructed, and becomes the service."""
    kind = _SERVICES["openai"][0].value
    events = importlib.import_module("pipecat.services.openai.realtime.events")
    detection = None if has_server_vad else False
    audio_input = events.AudioInput(transcription=events.InputAudioTranscription(), turn_detection=detection)
    properties = events.SessionProperties(
        audio=events.AudioConfiguration(input=audio_input),
        tools=tools,
        output_modalities=["text"] if modalities == ["text"] else None,
    )
    service = blank or object.__new__(kind)
    service.__class__ = kind
    service.__init__(api_key=_PLACEHOLDER, settings=kind.Settings(session_properties=properties, **settings))
    return service


def _simulate(call: Call, service: Any, *, is_named: bool = True) -> LLMService[Any]:
    # It needs websockets, which only a realtime service is sure to have brought.
    from .realtime_socket import Socket

    api = api_of(type(service))
    assert api
    connect = _SERVICES[api][1]
    if not connect.exists():
        raise unsupported(sdk.SDK.package, f"{connect.place} has no {connect.name}")
    connect.patch(call, connect.owner, partial(Socket, call, api))
    call.patch(service, _MARK, api)
    # Newer releases resample with a package of their own, and need not have soxr.
    if "soxr" in sys.modules:
        from .undithered import keep_resampling_exact

        keep_resampling_exact(call)
    if is_named:
        call.note("replaced", what=f"realtime model {type(service).__name__}", by="the simulated one")
    simulated: LLMService[Any] = service
    return simulated
