"""Follows Pipecat Flows from node to node."""

from __future__ import annotations

import importlib
import importlib.util
from typing import Any

from .._host.call import Call


class Flows:
    def __init__(self, call: Call) -> None:
        self._managers: list[Any] = []
        # Flows was a package of its own before it joined Pipecat.
        for name in filter(importlib.util.find_spec, ("pipecat.flows", "pipecat_flows")):
            manager = importlib.import_module(name).FlowManager

            def construct(flow: Any, *args: Any, _construct: Any = manager.__init__, **options: Any) -> None:
                _construct(flow, *args, **options)
                self._managers.append(flow)

            call.patch(manager, "__init__", construct)

    @property
    def node(self) -> str | None:
        return self._managers[-1].current_node if self._managers else None

    def state(self) -> Any:
        return {**self._managers[-1].state, "current_node": self.node} if self._managers else None


_of_call: dict[Call, Flows] = {}


def flows_of(call: Call) -> Flows:
    """The first use starts the watch, so it comes before the bot is built."""
    if call not in _of_call:
        _of_call[call] = Flows(call)
        call.on_end(lambda: _of_call.pop(call))
    return _of_call[call]
