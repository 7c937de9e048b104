"""Tells the user's code from libraries, to say where something happened."""

from __future__ import annotations

import ast
import asyncio
import functools
import linecache
import os
import sysconfig
import traceback
from collections.abc import Iterable
from types import FrameType
from typing import Any

_OURS = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD = tuple({os.path.dirname(os.__file__) + os.sep, sysconfig.get_path("platstdlib") + os.sep})


def is_installed_file(path: str) -> bool:
    return path.startswith(_STANDARD) or not {"site-packages", "dist-packages"}.isdisjoint(path.split(os.sep))


@functools.cache
def is_users_file(path: str) -> bool:
    return os.path.isabs(path) and not path.startswith(_OURS) and not is_installed_file(path)


def _innermost(frames: Iterable[tuple[FrameType, int]]) -> str | None:
    place = None
    for frame, line in frames:
        if is_users_file(frame.f_code.co_filename):
            place = f"{frame.f_code.co_filename}:{line}"
    return place


def place_of_error(error: BaseException) -> str | None:
    return _innermost(traceback.walk_tb(error.__traceback__))


def statement_of_error(error: BaseException) -> str:
    """The source of the user's statement that raised, with all its lines. Empty where there is none."""
    file, _, line = (place_of_error(error) or "").rpartition(":")
    around = [
        node
        for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
        if isinstance(node, ast.stmt) and node.lineno <= int(line) <= (node.end_lineno or 0)
    ]
    return ast.unparse(around[-1]) if around and not hasattr(around[-1], "body") else ""


def place_of_frame(frame: FrameType | None) -> str | None:
    return _innermost(reversed(list(traceback.walk_stack(frame)))) if frame else None


def place_of_task(task: asyncio.Task[Any]) -> str | None:
    frames = []
    step: Any = task.get_coro()
    while frame := getattr(step, "cr_frame", None):
        frames.append((frame, frame.f_lineno))
        step = step.cr_await
    return _innermost(frames)


def _from_users_code(stack: traceback.StackSummary) -> list[traceback.FrameSummary]:
    first = next((index for index, frame in enumerate(stack) if is_users_file(frame.filename)), 0)
    return [frame for frame in stack[first:] if not frame.filename.startswith("<frozen")]


def users_traceback(error: BaseException) -> str:
    """Without the frames that led to the user's code, which are the same every time."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = _from_users_code(report.stack)
    return "".join(report.format()).rstrip()


def users_stack(frame: FrameType) -> str:
    return "".join(traceback.format_list(_from_users_code(traceback.extract_stack(frame))[-20:])).rstrip()
