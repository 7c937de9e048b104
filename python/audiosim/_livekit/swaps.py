"""Puts the simulated parts behind the vendors' own classes.

A vendor's constructor still runs, so the framework is told what it would be told in production, and the
agent may call `update_options` on its model. Only what would reach the vendor is replaced.
"""

from __future__ import annotations

import functools
from abc import ABCMeta
from typing import Any

from livekit.agents import APIConnectionError, inference, llm, stt, tts

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.keys import any_key
from . import internals as sdk
from .models import Models
from .realtime import swap_realtime_models
from .vendors import construct_without_keys, each_subclass, explain_missing_keys, is_users_class, name_of
from .versions import AUDIO_DETECTORS, DUPLEX_MODELS

_BASES: dict[str, Any] = {"stt": stt.STT, "llm": llm.LLM, "tts": tts.TTS}
_WORK = {
    "stt": ("stream", "recognize", sdk.RECOGNIZE.name),
    "llm": ("chat",),
    "tts": ("stream", "synthesize"),
}
_STAND_INS = {"stt": "the simulated STT", "llm": "the scripted LLM", "tts": "the simulated TTS"}
# Ours, and the SDK's fallback and stream adapters.
_NOT_VENDORS = ("audiosim.", *(f"livekit.agents.{kind}." for kind in _BASES))


def swap_models(call: Call, models: Models) -> None:
    for kind, base in _BASES.items():
        each_subclass(call, base, _Swap(call, models, kind).adopt)
    if not call.keeps_own("llm"):
        swap_realtime_models(call)
        # One is refused by name if an agent takes it, which a missing key must not forestall.
        for base in DUPLEX_MODELS:
            each_subclass(call, base, functools.partial(construct_without_keys, call))
    # A detector in LiveKit Cloud is replaced once a session has it.
    for detector in AUDIO_DETECTORS:
        call.patch(detector, "__init__", any_key()(detector.__init__))
    if not call.keeps_own("tts"):
        _level_fallback_rates(call)


class _Swap:
    def __init__(self, call: Call, models: Models, kind: str) -> None:
        self._call = call
        self._models = models
        self._kind = kind
        self._base = _BASES[kind]

    def adopt(self, vendor: type) -> None:
        call = self._call
        # A subclass that the agent wrote over a vendor's keeps its code, and reaches ours through `super()`.
        parents = vendor.__mro__[1:]
        extends_vendor = any(self._base in each.__mro__[1:] and not is_users_class(each) for each in parents)
        if vendor.__module__.startswith(_NOT_VENDORS) or (is_users_class(vendor) and extends_vendor):
            return
        if call.keeps_own(self._kind):
            return explain_missing_keys(call, vendor, self._kind)
        construct_without_keys(call, vendor, self._take)
        for name in (*_WORK[self._kind], "prewarm", "aclose"):
            if getattr(vendor, name) is not getattr(self._base, name):
                call.patch(vendor, name, self._diverted(name, getattr(vendor, name)))

    def _diverted(self, name: str, own: Any) -> Any:
        def method(model: Any, *args: Any, **options: Any) -> Any:
            stand_in = self._models.stand_in_of(model)
            if stand_in is None or self._wraps_another(model):
                return own(model, *args, **options)
            if name == "chat" and self._models.is_script_over:
                self._call.note("replaced", what="LLM requests after the call", by="nothing")
                raise APIConnectionError("the scripted LLM answers only during the call", retryable=False)
            return getattr(stand_in, name)(*args, **options)

        return method

    def _wraps_another(self, model: Any) -> bool:
        """The agent's own router or filter around other models, which are swapped in their turn."""
        if not is_users_class(type(model)):
            return False
        held = [
            item
            for value in vars(model).values()
            for item in (
                value.values()
                if isinstance(value, dict)
                else value
                if isinstance(value, list | tuple)
                else [value]
            )
        ]
        return any(isinstance(item, self._base) for item in held)

    def _take(self, model: Any, is_whole: bool) -> None:
        name = name_of(type(model))
        if not is_whole:
            _complete(model, self._base)
        elif isinstance(model, inference.STT | inference.LLM | inference.TTS):
            name = model.model
        stand_in = self._models.swap(self._kind, model)
        for event in ("metrics_collected", "error"):
            stand_in.on(event, functools.partial(model.emit, event))
        if not self._wraps_another(model):
            self._call.note("replaced", what=f"{self._kind.upper()} {name}", by=_STAND_INS[self._kind])


def _complete(model: Any, base: Any) -> None:
    """Lets a model whose constructor wanted real credentials do without what it had yet to set."""
    try:
        _ = model.label
    except AttributeError:
        base.__init__(model, **_declaration(model))
    vendor = type(model)
    members = {"model": base.model, "provider": base.provider, "__module__": "audiosim.swapped"}
    ignored = ("update_options", sdk.UPDATE_KEYTERMS.name, sdk.PUSH_ITEM.name)
    members.update(dict.fromkeys(ignored, lambda *_args, **_options: None))
    model.__class__ = ABCMeta(vendor.__name__, (vendor,), members)


def _declaration(model: Any) -> dict[str, Any]:
    """For a constructor that gave up before it declared anything: it streams if its class can."""
    if isinstance(model, stt.STT):
        streams = type(model).stream is not stt.STT.stream
        return {"capabilities": stt.STTCapabilities(streaming=streams, interim_results=streams)}
    if isinstance(model, tts.TTS):
        capabilities = tts.TTSCapabilities(streaming=type(model).stream is not tts.TTS.stream)
        return {"capabilities": capabilities, "sample_rate": RATE_HZ, "num_channels": 1}
    return {}


def _level_fallback_rates(call: Call) -> None:
    """The adapter would resample with dither, which never repeats. The simulated voice speaks at any rate."""
    construct = tts.FallbackAdapter.__init__

    def level(adapter: Any, *args: Any, **options: Any) -> None:
        voices = args[0] if args else options.get("tts", ())
        rate_hz = options.get("sample_rate") or max((voice.sample_rate for voice in voices), default=0)
        for voice in voices:
            sdk.TTS_RATE.set(voice, rate_hz)
        construct(adapter, *args, **options)

    call.patch(tts.FallbackAdapter, "__init__", level)
