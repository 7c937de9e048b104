"""What a framework's adapter gives the host."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from .errors import ConfigError, suggest

if TYPE_CHECKING:
    from .call import Call
    from .link import Message


class Running(Protocol):
    def on_packet(self, packet: Message) -> None: ...

    async def stop(self) -> Any:
        """Runs after the hang-up, with the clock still moving. Returns the state to grade."""


@dataclass(frozen=True)
class AgentDefinition:
    start: Callable[[Call], Awaitable[Running]]
    package: str | None = None
    """The distribution under test."""


async def result_of(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """A user's callback may be plain or async."""
    result = function(*args, **kwargs)
    return await result if inspect.isawaitable(result) else result


async def build_setup(build: Callable[..., Any], parts: object, shape: Any, decorator: str) -> Any:
    """Modules run without a type check, so what the TypedDict `shape` promises is checked here."""

    def problem(text: str) -> ConfigError:
        return ConfigError(f"the function under @audiosim.{decorator} {text}")

    try:
        inspect.signature(build).bind(parts)
    except TypeError:
        raise problem("must take one argument: write def build(parts), and use parts.stt and so on") from None
    setup = await result_of(build, parts)
    required = sorted(shape.__required_keys__, reverse=True)
    if isinstance(setup, Mapping):
        for key in setup:
            if key not in shape.__annotations__:
                raise problem(f"returned the unknown key {key}: {suggest(key, shape.__annotations__)}")
    if not isinstance(setup, Mapping) or any(setup.get(key) is None for key in required):
        raise problem(f"must return audiosim.{shape.__name__}({', '.join(f'{key}=…' for key in required)})")
    callbacks = {key: setup[key] for key in ("state", "on_start", "on_dtmf") if setup.get(key) is not None}
    for name, value in [*(setup.get("tools") or {}).items(), *callbacks.items()]:
        if not callable(value):
            raise problem(f"returned a {name} that is not a function: write lambda: …")
    return setup
