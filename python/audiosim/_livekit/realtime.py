"""Puts the simulated realtime model behind a vendor's class, which keeps what it declares."""

from __future__ import annotations

import inspect
from typing import Any

from livekit.agents import llm

from .._host.call import Call
from .._host.errors import ConfigError
from .realtime_session import Session
from .vendors import construct_without_keys, each_subclass, name_of

# The SDK's wrappers around other models.
_FALLBACK = "livekit.agents.llm.realtime_fallback_adapter"
_DUPLEX = "livekit.agents.llm.duplex_adapter"
_MARK = "audiosim_is_simulated"


def swap_realtime_models(call: Call) -> None:
    """For an entry: wherever one is made."""

    def take(model: Any, _is_whole: bool) -> None:
        # A constructor that wanted real credentials may have given up before it declared anything.
        if not hasattr(model, "capabilities"):
            llm.RealtimeModel.__init__(model, capabilities=_usual_capabilities())
        _simulate(call, model)

    def adopt(vendor: type) -> None:
        if vendor.__module__ not in (_FALLBACK, _DUPLEX, __name__):
            construct_without_keys(call, vendor, take)

    each_subclass(call, llm.RealtimeModel, adopt)


def realtime_part(call: Call, model: llm.RealtimeModel | None = None) -> llm.RealtimeModel:
    """For a module."""
    if not call.keeps_own("llm"):
        return _simulate(call, model or _Model())
    if model is None:
        raise ConfigError("the scenario says llm: own, so parts.realtime needs your model as its argument")
    return model


def is_simulated_realtime(model: object, *, is_entry: bool) -> bool:
    """In an entry, whatever a fallback adapter holds was swapped as it was made."""
    return hasattr(model, _MARK) or (is_entry and type(model).__module__ == _FALLBACK)


def _simulate(call: Call, model: llm.RealtimeModel) -> llm.RealtimeModel:
    if getattr(model.capabilities, "supports_overlapping_speech", False):
        return model

    def session(*, turn_detection_disabled: bool = False) -> Session:
        return Session(call, model, detects=not turn_detection_disabled)

    async def aclose() -> None:
        pass

    for name, member in {"session": session, "aclose": aclose, _MARK: True}.items():
        call.patch(model, name, member)
    if not isinstance(model, _Model):
        call.note("replaced", what=f"realtime model {name_of(type(model))}", by="the simulated one")
    return model


def _usual_capabilities() -> llm.RealtimeCapabilities:
    """As OpenAI's plugin has them."""
    lacks = ("auto_tool_reply_generation", "supports_overlapping_speech", "supports_say")
    known = inspect.signature(llm.RealtimeCapabilities).parameters
    return llm.RealtimeCapabilities(**{name: name not in lacks for name in known})


class _Model(llm.RealtimeModel):
    def __init__(self) -> None:
        super().__init__(capabilities=_usual_capabilities())

    def session(self, **_options: Any) -> llm.RealtimeSession[Any]:
        raise ConfigError("the model from parts.realtime() belongs to one call: ask for it in each")

    async def aclose(self) -> None:
        pass
