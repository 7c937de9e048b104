"""Turns a vendor's STT, LLM or TTS service into the simulated one.

The vendor's constructor runs, so the object has its settings and tells Pipecat what the real one would.
Its async methods do the I/O, and none of them is called.
"""

from __future__ import annotations

import contextlib
import inspect
import re
import socket
import threading
from collections.abc import Iterator
from typing import Any
from unittest import mock

from pipecat.services.ai_service import AIService
from pipecat.services.llm_service import LLMService
from pipecat.services.stt_service import SegmentedSTTService, STTService
from pipecat.services.tts_service import TTSService

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.keys import any_key
from .._host.tools import Tools
from . import internals as sdk
from .classes import beneath, calls_its_parent, derive, is_users_class
from .llm import SimulatedLLM, Turns
from .realtime import api_of, like_other_vendor, realtime_class
from .stt import SimulatedSegmentedSTT, SimulatedSTT
from .tts import SimulatedTTS

# Pipecat's class, the part that it is, and what stands in. A subclass comes before its parent.
_PARTS: tuple[tuple[Any, str, type], ...] = (
    (SegmentedSTTService, "stt", SimulatedSegmentedSTT),
    (STTService, "stt", SimulatedSTT),
    (TTSService, "tts", SimulatedTTS),
    (LLMService, "llm", SimulatedLLM),
)
_STAND_INS = {"stt": "the simulated STT", "tts": "the simulated TTS", "llm": "the scripted LLM"}
_GENERIC = re.compile(r"pipecat\.services\.\w+_service$")
_REALTIME = re.compile(r"Realtime|Live(?![a-zK])|Sonic|Omni")


class ServiceSwaps:
    def __init__(self, call: Call, tools: Tools) -> None:
        self._call = call
        self._tools = tools
        # One for all, since a switcher or a handoff may pass a turn from one LLM to another.
        self._turns = Turns()

    def class_for(self, kind: Any) -> Any:
        found = next((each for each in _PARTS if issubclass(kind, each[0])), None)
        if not found or issubclass(kind, found[2]):
            return kind
        base, part, simulated = found
        vendor = _vendor_of(kind, base, part)
        is_kept = self._call.keeps_own(part)
        if part == "llm" and _is_realtime(vendor):
            if not is_kept:
                return (
                    realtime_class(self._call, kind, vendor) if api_of(vendor) else self._other_realtime(kind)
                )
            if self._call.settings["clock"] != "wall":
                self._call.fail(
                    ConfigError(
                        f"{vendor.__name__} streams audio in real time. Run this scenario with --clock wall."
                    )
                )
        if is_kept:
            return kind
        self._warn_of_lost_overrides(kind, vendor, base)
        return beneath(kind, vendor, self._stand_in(vendor, base, part, simulated))

    def _other_realtime(self, kind: Any) -> Any:
        """Its constructor runs, and the object then turns into the service that stands in."""

        def construct(service: Any, *args: Any, **options: Any) -> None:
            built: Any = object.__new__(kind)
            with _offline(), any_key():
                built.__init__(*args, **options)
            try:
                like_other_vendor(self._call, built, service)
            except ConfigError as error:
                self._call.fail(error)

        return derive(kind, (kind,), {"__init__": construct})

    def _stand_in(self, vendor: Any, base: Any, part: str, simulated: Any) -> Any:
        call = self._call
        needs = (call, self._tools, self._turns) if part == "llm" else (call,)
        written: list[Any] = []

        def construct(service: Any, *args: Any, **options: Any) -> None:
            written[:] = args, options
            simulated.__init__(service, *needs)
            call.note("replaced", what=f"{part.upper()} {vendor.__name__}", by=_STAND_INS[part])

        def construct_vendor(service: Any, **defaults: Any) -> None:
            """Where the simulated part's own `super().__init__` arrives."""
            args, options = written
            try:
                with _offline(), any_key():
                    vendor.__init__(service, *args, **options)
            except (Exception, _ReachedOut) as error:
                if isinstance(error, TypeError) and not _fits(vendor.__init__, service, *args, **options):
                    raise
                # Most give up on their key or their model after they have told Pipecat about themselves.
                if not hasattr(service, sdk.SETTINGS.name):
                    base.__init__(service, **{**defaults, **_declared(vendor, base, options)})
                if sdk.DESCRIBE_SERVICE.is_present and not _can_describe_itself(service):
                    service.service_metadata_frame = lambda: base.service_metadata_frame(service)

        shield = {name: member for name, member in inspect.getmembers(base) if _is_async(member)}
        shielded = derive(vendor, (vendor,), {**shield, "__init__": construct_vendor})
        return derive(vendor, (simulated, shielded), {"__init__": construct, "stands_in_as": simulated})

    def _warn_of_lost_overrides(self, kind: type, vendor: type, base: type) -> None:
        for own in kind.__mro__[: kind.__mro__.index(vendor)]:
            for name, member in vars(own).items():
                if inspect.isfunction(member) and hasattr(vendor, name) and not hasattr(base, name):
                    lost = f"{own.__name__}.{name} does not run"
                    self._call.note("warning", text=f"{lost}: only the real {vendor.__name__} calls it")


def _vendor_of(kind: type, base: type, part: str) -> type:
    """The class that reaches the model: a library's, or one of the bot's that does the work itself."""
    vendor = kind
    for each in kind.__mro__:
        if _GENERIC.match(each.__module__):
            break
        if issubclass(each, base):
            vendor = each
            work = vars(each).get(f"run_{part}")
            if not is_users_class(each) or (work and not calls_its_parent(work)):
                break
    return vendor


def _is_realtime(vendor: Any) -> bool:
    """Only a realtime LLM has anything of its own to tell the pipeline."""
    describe = sdk.DESCRIBE_SERVICE
    describes_itself = describe.is_present and describe.of(vendor) is not describe.of(LLMService)
    return describes_itself or (not is_users_class(vendor) and bool(_REALTIME.search(vendor.__name__)))


def _is_async(member: Any) -> bool:
    member = inspect.unwrap(member) if inspect.isfunction(member) else None
    return inspect.iscoroutinefunction(member) or inspect.isasyncgenfunction(member)


def _fits(function: Any, *args: Any, **options: Any) -> bool:
    try:
        inspect.signature(function).bind(*args, **options)
    except TypeError:
        return False
    return True


def _can_describe_itself(service: AIService) -> bool:
    try:
        service.service_metadata_frame()
    except AttributeError:
        return False
    return True


def _declared(vendor: Any, base: Any, options: dict[str, Any]) -> dict[str, Any]:
    """What the vendor would have passed on to Pipecat: the bot's arguments over its defaults."""
    parameters = inspect.signature(vendor.__init__).parameters
    given = {name: each.default for name, each in parameters.items() if each.default is not each.empty}
    taken = {name for each in base.__mro__[:2] for name in inspect.signature(each.__init__).parameters}
    return {name: value for name, value in {**given, **options}.items() if name in taken - {"settings"}}


class _ReachedOut(BaseException):
    """Not an `Exception`, which a client would retry."""


@contextlib.contextmanager
def _offline() -> Iterator[None]:
    """A constructor may fetch a token or a model."""
    thread = threading.current_thread()

    def guarded(real: Any) -> Any:
        def refuse(*args: Any, **options: Any) -> Any:
            if threading.current_thread() is thread:
                raise _ReachedOut
            return real(*args, **options)

        return refuse

    with (
        mock.patch.object(socket, "getaddrinfo", guarded(socket.getaddrinfo)),
        mock.patch.object(socket.socket, "connect", guarded(socket.socket.connect)),
    ):
        yield
