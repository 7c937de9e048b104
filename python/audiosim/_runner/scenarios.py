"""Makes a call from a Python test."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Literal

from . import server
from .results import CaseResult, case_from


def run_scenario(
    scenario: Mapping[str, Any] | str | os.PathLike[str],
    *,
    set: Mapping[str, Any] | None = None,
    filter: str | None = None,
    transport: str | None = None,
    clock: Literal["wall"] | None = None,
    seed: int | None = None,
    repeat: int | None = None,
    record: bool = False,
    audio: str | os.PathLike[str] | None = None,
    cwd: str | os.PathLike[str] | None = None,
) -> CaseResult:
    """Makes one call, from a dict with a scenario file's keys or from a file with one case.

    A failed check or a crashed agent is in the result. A wrong scenario raises `AudiosimError`.
    The options are the flags of `audiosim run`. Paths are relative to `cwd`.
    """
    __tracebackhide__ = True
    options = stated(
        set=None if set is None else dict(set),
        filter=filter,
        transport=transport,
        clock=clock,
        seed=seed,
        repeat=repeat,
        record=record,
        audio=audio,
        cwd=cwd,
    )
    source = dict(scenario) if isinstance(scenario, Mapping) else os.fspath(scenario)
    answer = server.ask("scenario", source=source, options=options)
    return case_from(answer["result"], answer["report"])


def stated(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
