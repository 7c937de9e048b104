"""What an adapter takes from an SDK beyond its public API, as a list that is checked when it loads."""

from __future__ import annotations

import dis
import functools
import importlib
import inspect
from dataclasses import dataclass
from types import CodeType
from typing import TYPE_CHECKING, Any

from .errors import unsupported

if TYPE_CHECKING:
    from .call import Call


@dataclass(frozen=True)
class Name:
    """A member of a module, of a class or of its instances."""

    place: str
    """`module` or `module:Class`."""
    name: str

    @property
    def owner(self) -> Any:
        module, _, path = self.place.partition(":")
        return functools.reduce(getattr, filter(None, path.split(".")), importlib.import_module(module))

    @property
    def value(self) -> Any:
        return self.of(self.owner)

    def of(self, holder: object) -> Any:
        return getattr(holder, self.name)

    def set(self, holder: object, value: object) -> None:
        """For audiosim's own objects. The user's are patched."""
        setattr(holder, self.name, value)

    def patch(self, call: Call, holder: object, value: object) -> None:
        call.patch(holder, self.name, value)

    def exists(self) -> bool:
        owner = self.owner
        return hasattr(owner, self.name) or any(
            self.name in _instance_fields(base) for base in getattr(owner, "__mro__", ())
        )


class Phrase(Name):
    """Text in a module's source, such as a log message."""

    def exists(self) -> bool:
        return self.name in inspect.getsource(self.owner)


def _instance_fields(owner: type) -> set[str]:
    """Those that the class declares or its constructor assigns. A probe object could have side effects."""
    construct = getattr(inspect.unwrap(vars(owner).get("__init__", object)), "__code__", None)
    return {*inspect.get_annotations(owner), *(_assigned_by(construct) if construct else ())}


@functools.cache
def _assigned_by(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname == "STORE_ATTR"]


class Internals:
    def __init__(self, package: str) -> None:
        self.package = package
        self.names: list[Name] = []

    def member(self, place: str, name: str) -> Name:
        self.names.append(Name(place, name))
        return self.names[-1]

    def members(self, place: str, *names: str) -> None:
        self.names += [Name(place, name) for name in names]

    def phrase(self, module: str, text: str) -> str:
        self.names.append(Phrase(module, text))
        return text

    def check(self) -> None:
        """Assigning to a name that has moved would do nothing, and the call would pass without it."""
        for each in self.names:
            try:
                exists = each.exists()
            except (ImportError, AttributeError):
                exists = False
            if not exists:
                raise unsupported(self.package, f"{each.place.replace(':', '.')} has no {each.name}")
