"""The file that a team deploys: whose it is, and how an adapter loads it."""

from __future__ import annotations

import ast
import asyncio
import contextlib
import importlib
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from .call import Call
from .definition import AgentDefinition, Running
from .errors import ConfigError
from .imports import Loader

# By the prefix of an import: the adapter's module and the distribution. `livekit.api` alone decides
# nothing, since Pipecat's LiveKit transport uses it too.
_FRAMEWORKS = {
    "livekit.agents": ("audiosim._livekit.entry", "livekit-agents"),
    "pipecat": ("audiosim._pipecat.entry", "pipecat-ai"),
}


@dataclass(frozen=True)
class Entry:
    """What an adapter's `run_entry(entry, call)` is given."""

    path: Path
    load: Callable[[], ModuleType]
    """Runs the file, not as `__main__`. Patch first: models may be made as it is imported."""


def entry_definition(loader: Loader, load: Callable[[], ModuleType]) -> AgentDefinition:
    adapter, package = _framework_of(loader)

    async def start(call: Call) -> Running:
        running: Running = await importlib.import_module(adapter).run_entry(Entry(loader.path, load), call)
        return running

    return AgentDefinition(start, package)


@contextlib.contextmanager
def outside_loop() -> Iterator[None]:
    """For code that is deployed with no event loop running, and so may call `asyncio.run`."""
    loop = asyncio.get_running_loop()
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio.set_event_loop(loop)
        asyncio._set_running_loop(loop)


def _framework_of(loader: Loader) -> tuple[str, str]:
    """Read from the source, nearest file first, so that the other framework is never imported."""
    files, seen = deque([loader.path]), {loader.path}
    while files:
        file = files.popleft()
        imports = list(_imports_in(file))
        if file == loader.path and ("audiosim", 0) in imports:
            _refuse_module(file)
        for name, level in imports:
            for prefix, framework in _FRAMEWORKS.items():
                if not level and f"{name}.".startswith(f"{prefix}."):
                    return framework
            for folder in [file.parents[level - 1]] if level else loader.folders:
                stem = folder.joinpath(*name.split("."))
                found = {path for path in (Path(f"{stem}.py"), stem / "__init__.py") if path.is_file()}
                files.extend(sorted(found - seen))
                seen |= found
    raise ConfigError(
        f"{loader.path}  imports neither livekit.agents nor pipecat: "
        "agent.entry is the file that you deploy, with its AgentServer or its bot(runner_args)"
    )


def _refuse_module(file: Path) -> None:
    if any(f"{mark}_agent" in file.read_text(errors="replace") for mark in ("livekit", "pipecat")):
        raise ConfigError(f"{file}  is written for audiosim: name it in agent.module, not agent.entry")


def _imports_in(file: Path) -> Iterator[tuple[str, int]]:
    """Each dotted name that may be a module, with the number of dots before it."""
    for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = [node.module] if node.module else []
            yield from ((name, node.level) for name in parent)
            yield from ((".".join([*parent, alias.name]), node.level) for alias in node.names)
