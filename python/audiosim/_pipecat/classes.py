"""Puts audiosim's behaviour between a bot's subclass and the vendor's class that it extends."""

from __future__ import annotations

import inspect
import sys
import types
from typing import Any

from .._host.places import is_users_file


def is_users_class(kind: type) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
    return is_users_file(file) and not kind.__module__.startswith("pipecat.")


def calls_its_parent(method: Any) -> bool:
    return bool({"super", method.__name__} & set(inspect.unwrap(method).__code__.co_names))


def derive(like: type, bases: tuple[type, ...], members: dict[str, Any] | None = None) -> Any:
    """Named as `like` is, since Pipecat names an object by its class."""
    members = {"__module__": like.__module__, **(members or {})}
    return types.new_class(like.__name__, bases, exec_body=lambda body: body.update(members))


def beneath(kind: type, vendor: type, stand_in: type) -> type:
    """`kind`, with `stand_in` wherever its methods' `super()` would reach `vendor`."""
    return stand_in if kind is vendor else derive(kind, (kind, stand_in))
