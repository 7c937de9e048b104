"""Points Deepgram's plugins at audiosim's stand-in, since they read their address from no variable.

Python runs this file as it starts, when its folder is on PYTHONPATH. It imports no plugin itself.
"""

from __future__ import annotations

import functools
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# By module: the class that takes base_url, and the path that it wants on the address.
PLUGINS = {
    "livekit.plugins.deepgram.stt": ("STT", "/v1/listen"),
    "pipecat.services.deepgram.stt": ("DeepgramSTTService", ""),
}


def redirect(plugin: Any, base_url: str) -> None:
    construct = plugin.__init__

    @functools.wraps(construct)
    def construct_redirected(self: object, *args: object, **kwargs: object) -> None:
        construct(self, *args, **{**kwargs, "base_url": base_url})

    plugin.__init__ = construct_redirected


class Redirector:
    """An import hook that changes a plugin as soon as it has loaded."""

    def __init__(self, address: str) -> None:
        self.address = address

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in PLUGINS else None
        if spec is None or spec.loader is None:
            return None
        loader: Any = spec.loader
        load = loader.exec_module
        class_name, suffix = PLUGINS[name]

        def load_redirected(module: ModuleType) -> None:
            load(module)
            redirect(getattr(module, class_name), self.address + suffix)

        loader.exec_module = load_redirected
        return spec


def run_hidden_sitecustomize() -> None:
    """Python runs only the first on its path, and the project may have one of its own."""
    here = os.path.dirname(os.path.realpath(__file__))
    spec = PathFinder.find_spec(
        "sitecustomize", [path for path in sys.path if os.path.realpath(path) != here]
    )
    if spec and spec.loader:
        module = sys.modules["sitecustomize"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


if address := os.environ.get("AUDIOSIM_DEEPGRAM_URL"):
    sys.meta_path.insert(0, Redirector(address))
run_hidden_sitecustomize()
