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
from .versions import is_older, tested_versions

if TYPE_CHECKING:
    from .call import Call


@dataclass(frozen=True)
class Name:
    """A member of a module, of a class or of its instances."""

    place: str
    """`module` or `module:Class`."""
    name: str
    since: str | None = None
    """An older release may lack it."""
    until: str | None = None
    """This release and later ones may lack it."""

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

    @functools.cached_property
    def is_present(self) -> bool:
        return self.is_found()

    def if_present(self) -> tuple[Any, ...]:
        return (self.value,) if self.is_present else ()

    def is_due_in(self, package: str) -> bool:
        has_come = self.since is None or not is_older(package, self.since)
        return has_come and (self.until is None or is_older(package, self.until))

    def is_found(self) -> bool:
        try:
            return self.exists()
        except (ImportError, AttributeError):
            return False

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

    def member(self, place: str, name: str, *, since: str | None = None, until: str | None = None) -> Name:
        self.names.append(Name(place, name, since, until))
        return self.names[-1]

    def members(self, place: str, *names: str) -> None:
        self.names += [Name(place, name) for name in names]

    def phrase(self, module: str, text: str, *, since: str | None = None, until: str | None = None) -> str:
        self.names.append(Phrase(module, text, since, until))
        return text

    def check(self) -> None:
        """Assigning to a name that has moved would do nothing, and the call would pass without it."""
        if is_older(self.package, oldest := tested_versions(self.package)[0]):
            raise unsupported(self.package, f"it needs {oldest} or later")
        for each in self.names:
            if each.is_due_in(self.package) and not each.is_found():
                raise unsupported(self.package, f"{each.place.replace(':', '.')} has no {each.name}")
