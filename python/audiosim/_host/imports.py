"""Loads the user's modules afresh for each call, while libraries stay imported."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import linecache
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from .definition import AgentDefinition
from .errors import ConfigError
from .places import is_installed_file, is_users_file

_PROJECT_FILES = ("pyproject.toml", "requirements.txt", "setup.py")
# They stay even when they are installed from a checkout.
_FRAMEWORKS = {"livekit", "pipecat"}
_DECORATORS = "@audiosim.livekit_agent or @audiosim.pipecat_agent"


def cache_only_installed_bytecode() -> None:
    """A cache could hide a quick edit to the user's files, and audiosim's install may be read-only."""
    loader: Any = importlib.machinery.SourceFileLoader
    write = loader.set_data

    def set_data(self: Any, path: str, *args: Any, **options: Any) -> None:
        if is_installed_file(self.path) and self.name.partition(".")[0] != "audiosim":
            write(self, path, *args, **options)

    loader.set_data = set_data
    sys.dont_write_bytecode = bool(os.environ.get("PYTHONDONTWRITEBYTECODE"))


class _AfterImport:
    def __init__(self) -> None:
        self.callbacks: dict[str, Callable[[Any], None]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> Any:
        if name not in self.callbacks:
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            run = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                run(module)
                self.callbacks[name](module)

            spec.loader.exec_module = exec_module  # type: ignore[method-assign]
        return spec


_after_import = _AfterImport()


def after_import(name: str, callback: Callable[[Any], None]) -> None:
    """Adapts a library if and when the agent uses it."""
    if _after_import not in sys.meta_path:
        sys.meta_path.insert(0, _after_import)
    _after_import.callbacks[name] = callback
    if name in sys.modules:
        callback(sys.modules[name])


class Loader:
    def __init__(self, path: str) -> None:
        self.path = Path(path)
        self._search_path = list(sys.path)
        self._loaded_before = set(sys.modules)
        top, packages = self.path.parent, list[str]()
        while (top / "__init__.py").is_file() and top.name.isidentifier():
            top, packages = top.parent, [top.name, *packages]
        self._name = ".".join([*packages, self.path.stem.replace(".", "_")])
        project = self._project_folders()
        self.root = project[0] if project else top
        """Where the project is started from."""
        self.folders = list(dict.fromkeys([top, self.path.parent, *project]))
        """Where its own imports are looked for."""

    def load_definition(self) -> AgentDefinition:
        if self._is_name_taken():
            raise ConfigError(f"{self.path}  hides the package {self._name}: rename it, say to agent_sim.py")
        return self._definition_in(self._run(self._name))

    def load_entry(self) -> ModuleType:
        """Deployed, it is `__main__`, so its file may have any name."""
        return self._run(f"{self._name}_entry" if self._is_name_taken() else self._name)

    def _is_name_taken(self) -> bool:
        return self._name in sys.modules or self._name in _FRAMEWORKS

    def _run(self, name: str) -> ModuleType:
        importlib.invalidate_caches()
        linecache.clearcache()
        sys.path[1:1] = map(str, self.folders)
        spec = importlib.util.spec_from_file_location(name, self.path)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def files(self) -> list[str]:
        paths = (vars(module).get("__file__") for module in self._users_modules().values())
        return sorted({path for path in paths if path and os.path.isfile(path)})

    def unload(self) -> None:
        for name in self._users_modules():
            del sys.modules[name]
        sys.path[:] = self._search_path

    def _project_folders(self) -> list[Path]:
        for folder in self.path.parents:
            if any((folder / name).is_file() for name in _PROJECT_FILES):
                return [folder, *filter(Path.is_dir, [folder / "src"])]
        return []

    def _definition_in(self, module: ModuleType) -> AgentDefinition:
        found = {id(value): name for name, value in vars(module).items() if type(value) is AgentDefinition}
        if not found:
            raise ConfigError(
                f"{self.path}  defines no agent: put {_DECORATORS} on the function that builds it"
            )
        if len(found) > 1:
            names = " and ".join(found.values())
            raise ConfigError(f"{self.path}  defines the agents {names}: give each a module of its own")
        definition: AgentDefinition = getattr(module, *found.values())
        return definition

    def _users_modules(self) -> dict[str, ModuleType]:
        users = {}
        kept = set(_FRAMEWORKS)
        for name, module in list(sys.modules.items()):
            if name in self._loaded_before or type(module) is not ModuleType:
                continue
            file = vars(module).get("__file__")
            paths = [file] if file else _namespace_folders(module)
            if paths and all(isinstance(path, str) and is_users_file(path) for path in paths):
                users[name] = module
                # A compiled extension cannot be loaded twice, and neither can the package around it.
                if file and file.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES)):
                    kept.add(name.partition(".")[0])
        return {name: module for name, module in users.items() if name.partition(".")[0] not in kept}


def _namespace_folders(module: ModuleType) -> list[str]:
    try:
        return list(vars(module).get("__path__") or [])
    except (KeyError, TypeError):
        return []
