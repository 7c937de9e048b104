"""The agent's values as JSON holds them."""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import enum
import math
import pathlib
import uuid
from collections.abc import Mapping
from typing import Any

_MAX_DEPTH = 50


def fields_of(value: Any) -> Any:
    """For state that was not written to be graded: an object of a plain class shows its public attributes."""
    if plain(value) != f"<{type(value).__name__}>":
        return value
    return {name: field for name, field in getattr(value, "__dict__", {}).items() if name[0] != "_"}


def plain(value: Any, _parents: tuple[int, ...] = ()) -> Any:
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | decimal.Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, uuid.UUID | pathlib.PurePath | datetime.timedelta):
        return str(value)
    # A repr would hold an address, which differs from run to run.
    opaque = f"<{type(value).__name__}>"
    if id(value) in _parents or len(_parents) > _MAX_DEPTH or isinstance(value, type):
        return opaque
    parents = (*_parents, id(value))
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item, parents) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, parents) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(item, parents) for item in value), key=repr)
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name), parents) for field in dataclasses.fields(value)}
    # Pydantic's models, and NumPy's arrays and numbers.
    for method in ("model_dump", "tolist"):
        if callable(getattr(type(value), method, None)):
            return plain(getattr(value, method)(), parents)
    return opaque
