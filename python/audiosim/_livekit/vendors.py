"""Reaches every plugin's class, imported yet or not, and lets it be constructed with no key."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Callable
from typing import Any

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.keys import any_key
from .._host.places import is_users_file

CLOUD_ONLY = "it runs only in LiveKit Cloud"

_WANTS_CREDENTIALS = re.compile(r"api.?key|credential|secret|token\b|endpoint|region|project", re.IGNORECASE)
_under_construction: set[int] = set()


def each_subclass(call: Call, base: Any, adopt: Callable[[Any], None]) -> None:
    """Parents before their children."""
    found = list(base.__subclasses__())
    for known in found:
        found += [child for child in known.__subclasses__() if child not in found]
    for known in found:
        # An earlier call's classes may not have been collected yet.
        if known.__module__ in sys.modules:
            adopt(known)

    def on_subclass(child: Any, /, **options: Any) -> None:
        super(base, child).__init_subclass__(**options)
        adopt(child)

    call.patch(base, "__init_subclass__", classmethod(on_subclass))


def is_users_class(kind: type) -> bool:
    return is_users_file(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")


def name_of(kind: type) -> str:
    """As the agent's code writes it, such as `deepgram.STT`."""
    package = re.match(r"livekit\.(?:plugins|agents)\.(\w+)", kind.__module__)
    return f"{package[1]}.{kind.__name__}" if package else kind.__name__


def construct_without_keys(
    call: Call, vendor: Any, then: Callable[[Any, bool], None] = lambda _made, _is_whole: None
) -> None:
    """`then` gets each new object, and whether its constructor could finish."""
    construct = vendor.__init__

    @functools.wraps(construct)
    def keyless(made: Any, *args: Any, **options: Any) -> None:
        # A plugin's class may extend another plugin's, and only the outermost constructor is last to end.
        if id(made) in _under_construction:
            return construct(made, *args, **options)  # type: ignore[no-any-return]
        _under_construction.add(id(made))
        is_whole = True
        try:
            with any_key():
                construct(made, *args, **options)
        except Exception as error:
            if not _wants_credentials(error):
                raise
            is_whole = False
        finally:
            _under_construction.remove(id(made))
        then(made, is_whole)

    call.patch(vendor, "__init__", keyless)
    # Factories such as `openai.LLM.with_azure`.
    for name, member in list(vars(vendor).items()):
        if isinstance(member, staticmethod | classmethod) and not name.startswith("_"):
            call.patch(vendor, name, type(member)(any_key()(member.__func__)))


def explain_missing_keys(call: Call, vendor: Any, kind: str) -> None:
    construct = vendor.__init__

    @functools.wraps(construct)
    def explained(made: Any, *args: Any, **options: Any) -> None:
        try:
            construct(made, *args, **options)
        except Exception as error:
            if isinstance(error, ConfigError) or not _wants_credentials(error):
                raise
            raise ConfigError(
                f"the scenario says {kind}: own, and {name_of(type(made))} lacks its credentials ({error}). "
                "Set them, and name any LIVEKIT_ variables in required_env."
            ) from None

    call.patch(vendor, "__init__", explained)


def _wants_credentials(error: Exception) -> bool:
    is_mistake = isinstance(error, TypeError | NameError | AttributeError)
    return not is_mistake and _WANTS_CREDENTIALS.search(f"{type(error).__name__} {error}") is not None
