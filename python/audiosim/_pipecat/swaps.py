"""Steps in wherever a bot constructs a service, a transport or another thing that needs a vendor."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from pipecat.audio.filters.base_audio_filter import BaseAudioFilter
from pipecat.frames.frames import Frame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.serializers.base_serializer import FrameSerializer
from pipecat.services.ai_service import AIService
from pipecat.services.llm_service import LLMService
from pipecat.transports.base_transport import BaseTransport
from pipecat.utils.base_object import BaseObject

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.tools import Tools
from .classes import derive, is_users_class
from .runner import Runner
from .services import ServiceSwaps
from .vendor_transport import VendorTransport, line_class

_AVATAR = re.compile(r"pipecat\.services\.\w+\.video$")
_HOSTED_AGENT = "AWSAgentCoreProcessor"
# Each needs a licence, and a package that a laptop seldom has: Pipecat Cloud supplies Krisp's.
_LICENSED_FILTERS = {
    "krisp_viva_filter": "KrispVivaFilter",
    "krisp_filter": "KrispFilter",
    "aic_filter": "AICFilter",
    "koala_filter": "KoalaFilter",
}


def _allocate(kind: type, *_args: Any, **_options: Any) -> Any:
    return object.__new__(kind)


class _Allocator:
    current = staticmethod(_allocate)


def _new(kind: type, *_args: Any, **_options: Any) -> Any:
    return _Allocator.current(kind)


# It stays between calls: `@deprecated` keeps the `__new__` that it finds, and a class whose `__new__` is
# deleted again takes no arguments afterwards.
BaseObject.__new__ = staticmethod(_new)  # type: ignore[assignment,method-assign]


def _deprecated_classes(base: Any) -> set[type]:
    below = {each for child in base.__subclasses__() for each in _deprecated_classes(child)}
    return below | ({base} if {"__new__", "__deprecated__"} <= vars(base).keys() else set())


class Swaps:
    def __init__(self, call: Call, tools: Tools, runner: Runner) -> None:
        self._call = call
        self._runner = runner
        self._services = ServiceSwaps(call, tools)
        self._llms: list[LLMService[Any]] = []
        self._on_llm: Callable[[LLMService[Any]], None] = self._llms.append
        self.transport: VendorTransport | None = None
        call.patch(_Allocator, "current", staticmethod(self._allocate))
        # A module may have imported these before the hook was there.
        for kind in _deprecated_classes(BaseObject):
            call.patch(kind, "__new__", staticmethod(_new))
        for module, name in _LICENSED_FILTERS.items():
            self._stand_in_for_filter(f"pipecat.audio.filters.{module}", name)

    def for_each_llm(self, take: Callable[[LLMService[Any]], None]) -> None:
        """Those made so far and those to come, in whichever worker they run."""
        self._on_llm = take
        for llm in self._llms:
            take(llm)

    def _allocate(self, kind: type, *_args: Any, **_options: Any) -> Any:
        if issubclass(kind, BaseTransport):
            return _allocate(line_class(kind, self._call, self._runner, self._on_transport))
        if issubclass(kind, FrameSerializer) and not is_users_class(kind):
            return _allocate(_keyless(kind))
        if issubclass(kind, AIService) and any(_AVATAR.match(base.__module__) for base in kind.__mro__):
            why = "it is video, made by its vendor"
            self._call.note("replaced", what=f"avatar {kind.__name__}", by="nothing", why=why)
            return _PassThrough()
        if any(base.__name__ == _HOSTED_AGENT for base in kind.__mro__) and not self._call.keeps_own("llm"):
            why = "is the bot's LLM, but no LLM service that audiosim could swap"
            self._call.fail(ConfigError(f"{kind.__name__} {why}: say llm: own to call the real one"))
        made = _allocate(self._services.class_for(kind))
        if isinstance(made, LLMService):
            self._on_llm(made)
        return made

    def _on_transport(self, transport: VendorTransport) -> None:
        if self.transport:
            transport.refuse("is the bot's second transport, and a call has one line")
        self.transport = transport

    def _stand_in_for_filter(self, module_name: str, name: str) -> None:
        module, real = ModuleType(module_name), sys.modules.get(module_name)
        setattr(module, name, type(name, (_NoFilter,), {"__module__": module_name}))
        sys.modules[module_name] = module
        self._call.on_end(
            lambda: sys.modules.update({module_name: real}) if real else sys.modules.pop(module_name)
        )


def _keyless(serializer: Any) -> Any:
    """The line never uses a serializer, whose constructor wants the keys for hanging up."""

    def construct(made: Any, *args: Any, **options: Any) -> None:
        with contextlib.suppress(ValueError):
            serializer.__init__(made, *args, **options)

    return derive(serializer, (serializer,), {"__init__": construct})


class _PassThrough(FrameProcessor):
    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)


class _NoFilter(BaseAudioFilter):
    def __init__(self, *_args: Any, **_options: Any) -> None:
        pass

    async def start(self, sample_rate: int) -> None:
        pass

    async def stop(self) -> None:
        pass

    async def process_frame(self, frame: Frame) -> None:
        pass

    async def filter(self, audio: bytes) -> bytes:
        return audio
