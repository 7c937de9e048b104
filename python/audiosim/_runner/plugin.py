"""The pytest plugin: each case of a scenario file is a test."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .._host.errors import AudiosimError
from . import server
from .scenarios import stated

_FOLDERS = "audiosim_folders"
_REMARK = "audiosim"
# A caller's line, under `turns`.
_SCRIPT = re.compile(rb"\bturns:.*?\b(say|audio|dtmf):", re.DOTALL)


def pytest_addoption(parser: pytest.Parser) -> None:
    option = parser.getgroup("audiosim", "scenario files, with flags as in audiosim run").addoption
    option("--audiosim-transport", metavar="NAME", help="how the audio reaches the agent")
    option("--audiosim-set", metavar="KEY=VALUE", action="append", help="override a scenario key")
    option("--audiosim-seed", metavar="N", type=int, help="the seed of every random fault")
    option("--audiosim-repeat", metavar="N", type=int, help="make each call N times")
    option("--audiosim-record", action="store_true", help="with llm: own, keep the real model's replies")
    parser.addini(_FOLDERS, "names of the folders that hold only scenario files", "args", ["scenarios"])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "audiosim: a case of a scenario file")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
    suffix = file_path.suffix.lower()
    if suffix not in (".yaml", ".yml", ".json"):
        return None
    if (
        parent.session.isinitpath(file_path)
        or _is_in_scenario_folder(file_path, parent.config)
        or (suffix != ".json" and _SCRIPT.search(file_path.read_bytes()))
    ):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """Read from the reports, which xdist brings back from its workers."""
    reports = [report for outcome in terminalreporter.stats.values() for report in outcome]
    properties = [each for report in reports for each in getattr(report, "user_properties", ())]
    if remarks := dict.fromkeys(value for name, value in properties if name == _REMARK):
        terminalreporter.section("audiosim")
        for remark in remarks:
            terminalreporter.line(remark)


def pytest_unconfigure() -> None:
    server.close()


def _is_in_scenario_folder(file: Path, config: pytest.Config) -> bool:
    """What lies above the project is no part of it, but pytest may be run in the folder itself."""
    above = config.rootpath.parent
    folders = (file.relative_to(above) if file.is_relative_to(above) else file).parent.parts
    return any(name in folders for name in config.getini(_FOLDERS))


def _flags(config: pytest.Config) -> dict[str, Any]:
    names = ("transport", "set", "seed", "repeat", "record")
    return stated(**{name: config.getoption(f"audiosim_{name}") for name in names})


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[Case]:
        is_named = self.session.isinitpath(self.path)
        try:
            listed = server.ask("list", file=self.path, isNamed=is_named, flags=_flags(self.config))
        except AudiosimError as error:
            raise self.CollectError(str(error)) from None
        for each in listed:
            yield Case.from_parent(self, name=each["name"], listed=each)


class Case(pytest.Item):
    def __init__(self, *, listed: dict[str, Any], **options: Any) -> None:
        super().__init__(**options)
        self._listed = listed
        self.add_marker("audiosim")
        self.extra_keyword_matches.update(listed["tags"])

    def runtest(self) -> None:
        answer = server.ask("case", testCase=self._listed["testCase"], flags=_flags(self.config))
        self.user_properties.extend((_REMARK, remark) for remark in answer["remarks"])
        status = answer["result"]["status"]
        if status == "known_failure":
            pytest.xfail(answer["reason"])
        if status != "passed":
            pytest.fail(f"{answer['reason']}\n\n{answer['report']}", pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, AudiosimError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._listed["line"] - 1, self.name
