"""Runs the models of livekit-plugins-turn-detector, which a worker keeps in a process of their own."""

from __future__ import annotations

import asyncio
import functools
from typing import Any

from .._host.call import Call
from .._host.imports import after_import
from . import internals as sdk
from .turn_taking import LACKS_MODEL

_PLUGIN = "livekit.plugins.turn_detector.base"


class LocalInference:
    """The job's inference executor."""

    def __init__(self, call: Call) -> None:
        self._call = call
        after_import(_PLUGIN, self._adapt)
        call.on_end(lambda: after_import(_PLUGIN, lambda _plugin: None))

    async def do_inference(self, method: str, data: bytes) -> bytes | None:
        result: bytes | None = await asyncio.to_thread(lambda: _runner(method).run(data))
        return result

    def _adapt(self, plugin: Any) -> None:
        construct = plugin.EOUModelBase.__init__

        def construct_or_mark(detector: Any, model_type: str = "en", **options: Any) -> None:
            from huggingface_hub import try_to_load_from_cache  # type: ignore[import-not-found, unused-ignore]

            revision = plugin.MODEL_REVISIONS[model_type]
            weights = try_to_load_from_cache(
                plugin.HG_MODEL, f"onnx/{plugin.ONNX_FILENAME}", revision=revision
            )
            if not isinstance(weights, str):
                options["load_languages"] = False
                setattr(detector, LACKS_MODEL, True)
            construct(detector, model_type, **{**options, "inference_executor": self})

        self._call.patch(plugin.EOUModelBase, "__init__", construct_or_mark)


@functools.cache
def _runner(method: str) -> Any:
    """Loaded once for all calls. It keeps nothing between predictions."""
    runner = sdk.INFERENCE_RUNNERS.value[method]()
    runner.initialize()
    return runner
