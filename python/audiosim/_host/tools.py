"""Takes every tool call through audiosim, so that it is recorded and may be mocked."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .call import Call
from .data import plain
from .errors import ConfigError, suggest
from .link import Message

CANCELLED = {"error": "cancelled", "failure": "cancelled"}
# A mock raises in order to fail. These show that the mock itself is broken.
_SLIPS = (TypeError, NameError, AttributeError, LookupError)


class Tools:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._in_scenario: dict[str, str] = call.settings["tools"]
        self._known: set[str] = set()
        self._runs = itertools.count(1)
        self.module_mocks: Mapping[str, Callable[..., Any]] = {}
        self.outcomes: dict[str, Message] = {}
        """`{result}` or `{error}` by the framework's call id, for the scripted LLM."""

    def learn(self, names: Iterable[str]) -> None:
        self._known.update(names)

    def is_mocked_by_scenario(self, name: str) -> bool:
        return self._in_scenario.get(name) == "mocked"

    def module_mock(self, name: str) -> Callable[..., Any] | None:
        return None if self._in_scenario.get(name) == "cleared" else self.module_mocks.get(name)

    async def run_scenario_mock(self, call_id: str, name: str, arguments: Mapping[str, Any]) -> Message:
        self._known.add(name)
        run = next(self._runs)
        try:
            outcome: Message = await self._call.ask(
                "tool.mock", run=run, name=name, arguments=plain(arguments)
            )
        except asyncio.CancelledError:
            self.outcomes[call_id] = CANCELLED
            self._call.post("tool.cancel", run=run)
            raise
        self.outcomes[call_id] = outcome
        return outcome

    def begin(
        self, call_id: str, name: str, arguments: Mapping[str, Any]
    ) -> Callable[..., asyncio.Future[None]]:
        """Records that a tool runs here. The function returned takes its `result=` or `error=`, once."""
        self._known.add(name)
        run = next(self._runs)
        self._call.post("tool.begin", run=run, name=name, arguments=plain(arguments))
        recorded: list[asyncio.Future[None]] = []

        def end(**outcome: Any) -> asyncio.Future[None]:
            if not recorded:
                self.outcomes[call_id] = plain(outcome)
                recorded.append(self._call.ask("tool.end", run=run, outcome=self.outcomes[call_id]))
            return recorded[0]

        return end

    def require_mocked_tools_exist(self, advice: str = "") -> None:
        """A mock under a wrong name would let the real tool run unnoticed."""
        self._call.note("tools_known", names=sorted(self._known))
        for name in (*self._in_scenario, *self.module_mocks):
            if name not in self._known and self._in_scenario.get(name) != "cleared":
                place = f"tools.{name}" if name in self._in_scenario else f"tools.{name} in agent.module"
                raise ConfigError(
                    f"{place} mocks a tool that no agent of this call had: "
                    f"{suggest(name, self._known)}{advice}"
                )


def failure_of(error: BaseException, *, is_mock: bool, on_purpose: bool = False) -> Message:
    """The outcome of a tool that raised this."""
    if isinstance(error, asyncio.CancelledError):
        return CANCELLED
    text = str(error) or type(error).__name__
    if on_purpose or (is_mock and not isinstance(error, _SLIPS)):
        return {"error": text}
    return {"error": text, "failure": "crashed"}
