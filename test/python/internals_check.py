"""Prints, as JSON, how an adapter takes the renaming of each listed name, and the private names outside its list."""

import ast
import contextlib
import importlib
import inspect
import json
import linecache
import re
import sys
from pathlib import Path

from audiosim._host.errors import ConfigError
from audiosim._host.internals import Phrase

PACKAGE = f"audiosim.{sys.argv[1]}"
internals = importlib.import_module(f"{PACKAGE}.internals")


def rename(each, undo):
    """In the SDK as it is loaded: as an attribute, a declared field, or what a constructor assigns."""
    name, owner = each.name, each.owner
    if isinstance(each, Phrase):
        inspect.getsource(owner)
        lines = linecache.getlines(owner.__file__)
        undo.callback(lines.__setitem__, slice(None), list(lines))
        lines[:] = [line.replace(name, "renamed") for line in lines]
        return
    for holder in getattr(owner, "__mro__", [owner]):
        members = vars(holder)
        if name in members:
            undo.callback(setattr, holder, name, members[name])
            delattr(holder, name)
        if name in (fields := members.get("__annotations__", {})):
            undo.callback(fields.__setitem__, name, fields.pop(name))
        construct = inspect.unwrap(members.get("__init__", object))
        if code := getattr(construct, "__code__", None):
            undo.callback(setattr, construct, "__code__", code)
            construct.__code__ = code.replace(
                co_names=tuple("renamed" if n == name else n for n in code.co_names)
            )


def refusal(each, load):
    with contextlib.ExitStack() as undo:
        rename(each, undo)
        try:
            load()
        except ConfigError as error:
            return {"name": each.name, "refusal": str(error)}
    return {"name": each.name, "refusal": None}


def due(listed):
    return [each for each in listed.names if each.is_due_in(listed.package)]


def is_private(name):
    return re.fullmatch(r"_[A-Za-z]\w*", name) is not None


def sdk_members(ours):
    bases = [base for base in ours.__mro__ if base.__module__.startswith(("livekit", "pipecat"))]
    return {name for base in bases for name in re.findall(r"(?:self\.|def )(_\w+)", inspect.getsource(base))}


def strays(path):
    module = importlib.import_module(f"{PACKAGE}.{path.stem}")
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            yield node.attr
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value not in SUFFIXES:
            yield node.value
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield from [*node.module.split("."), *(alias.name for alias in node.names)]
        elif isinstance(node, ast.ClassDef):
            used = re.findall(r"(?:self\.|super\(\)\.|def )(_\w+)", ast.unparse(node))
            yield from sdk_members(getattr(module, node.name)).intersection(used)


# Parts of names, not names.
SUFFIXES = {"_delay", "_endpointing_", "_error", "_frame"}
files = [path for path in Path(internals.__file__).parent.glob("[a-z]*.py") if path.stem != "internals"]
outside = sorted({f"{path.name} {name}" for path in files for name in strays(path) if is_private(name)})
optional = [getattr(internals, name) for name in ("SCRIPTED", "ENTRY") if hasattr(internals, name)]
renamed = [refusal(each, listed.check) for listed in optional for each in due(listed)]
renamed += [refusal(each, lambda: importlib.reload(internals)) for each in due(internals.SDK)]
print(json.dumps({"outside": outside, "renamed": renamed}))
