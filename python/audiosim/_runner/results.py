"""A case of the run artifact, as typed objects."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

_Result = TypeVar("_Result", "ToolCall", "TurnResult", "CheckResult", "CaseResult")


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]
    result: Any
    error: str | None


@dataclass(frozen=True)
class TurnResult:
    sent: str
    heard: list[str]
    """Each turn that the agent committed for this line."""
    verdict: Literal["exact", "formatting", "mismatch"] | None
    wer: float | None
    reply: str | None
    reply_played: str | None
    """What of the reply reached the caller."""
    tool_calls: list[ToolCall]
    timing: dict[str, Any]


@dataclass(frozen=True)
class CheckResult:
    name: str
    turn: int | None
    """From 1. None for a check on the whole call."""
    status: Literal["passed", "failed", "unobserved"]
    expected: str
    actual: str
    why: str | None
    cause: str | None


@dataclass(frozen=True)
class CaseResult:
    """True if the case passed or failed as its `known_failure` says, so `assert result, result.report`."""

    id: str
    status: Literal["passed", "failed", "errored", "known_failure"]
    error: str | None
    """Why a case errored."""
    greeting: str | None = field(repr=False)
    turns: list[TurnResult] = field(repr=False)
    checks: list[CheckResult] = field(repr=False)
    state: Any = field(repr=False)
    ended_by: Literal["caller", "agent", "transfer"] | None = field(repr=False)
    warnings: list[str] = field(repr=False)
    report: str = field(repr=False)
    """The call turn by turn, as `audiosim run` prints it."""
    data: dict[str, Any] = field(repr=False)
    """The whole case, as in the run artifact."""

    def __bool__(self) -> bool:
        return self.status in ("passed", "known_failure")


def case_from(data: dict[str, Any], report: str) -> CaseResult:
    turns = [
        _made(TurnResult, turn, tool_calls=[_made(ToolCall, call) for call in turn["tool_calls"]])
        for turn in data["turns"]
    ]
    return _made(
        CaseResult,
        data,
        error=data["error"] and data["error"]["message"],
        turns=turns,
        checks=[_made(CheckResult, check) for check in data["checks"]],
        warnings=data.get("warnings", []),
        report=report,
        data=data,
    )


def _made(kind: type[_Result], source: dict[str, Any], /, **converted: Any) -> _Result:
    given: dict[str, Any] = {each.name: source.get(each.name) for each in dataclasses.fields(kind)}
    return kind(**{**given, **converted})
