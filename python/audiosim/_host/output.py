"""Sends what the agent prints and logs to audiosim, which keeps it under the current turn."""

from __future__ import annotations

import io
import logging
import os
import sys
from typing import Any

from .imports import after_import
from .link import Link


class Output:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._environment = dict(os.environ)
        self._streams = (_Stream(self, 1), _Stream(self, 2))
        self.muted = True

    def begin_call(self) -> None:
        self._environment = dict(os.environ)
        self.muted = False
        sys.stdout, sys.stderr = self._streams
        logging.root.handlers.clear()
        logging.root.setLevel(logging.WARNING)
        after_import("loguru", _reset_loguru)

    def flush_partial_lines(self) -> None:
        for stream in self._streams:
            stream.end_line()

    def log(self, text: str) -> None:
        """At once rather than with the next step, so that it survives a crash."""
        if not self.muted:
            self.share_environment()
            self._link.send({"kind": "log", "text": text})

    def share_environment(self) -> None:
        """The agent may load secrets from a file, and audiosim can only hide those that it knows."""
        now = dict(os.environ)
        if now != self._environment:
            added = {name: value for name, value in now.items() if self._environment.get(name) != value}
            self._environment = now
            self._link.send({"kind": "environment", "added": added})


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, output: Output, descriptor: int) -> None:
        self._output = output
        self._descriptor = descriptor
        self._partial = ""
        self.buffer = io.FileIO(descriptor, "w", closefd=False)

    def write(self, text: str) -> int:
        lines, newline, self._partial = (self._partial + text).rpartition("\n")
        if newline and lines.strip():
            self._output.log(lines)
        return len(text)

    def end_line(self) -> None:
        self.write("\n")

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def reconfigure(self, **_options: Any) -> None:
        """Scripts call this on the real streams to ask for UTF-8 or line buffering, which these have."""


def _reset_loguru(loguru: Any) -> None:
    """Leaves one handler, numbered 0 as in a new process: bots often start with `logger.remove(0)`."""
    loguru.logger.remove()
    loguru.logger._core.handlers_count = 0
    levels = {"": "DEBUG", "pipecat": "WARNING"}
    loguru.logger.add(sys.stderr, filter=levels, format="{name} {level}: {message}", diagnose=False)
