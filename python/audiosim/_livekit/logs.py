"""Keeps the SDK's warnings, and fails the call on the errors that it would only log."""

from __future__ import annotations

import logging

from livekit.agents import APIError, StopResponse, ToolError

from .._host.call import Call
from .._host.places import users_traceback
from . import internals as sdk
from .turn_taking import detector_cannot_run

_STANDARD_FIELDS = set(vars(logging.makeLogRecord({}))) | {"message", "asctime"}


class _Handler(logging.Handler):
    def __init__(self, call: Call) -> None:
        super().__init__(logging.WARNING)
        self._call = call

    def emit(self, record: logging.LogRecord) -> None:
        call = self._call
        error = record.exc_info[1] if record.exc_info else None
        if error and record.msg in sdk.DETECTOR_FAILED and not call.ending:
            call.report(detector_cannot_run(error))
        if call.failed or (
            not isinstance(error, APIError | StopResponse | ToolError) and call.report_if_users(error)
        ):
            return
        # Nested objects are left out: a provider's options and responses hold keys.
        fields = [
            f" {name.removeprefix('lk.pii.')}={value!r}"
            for name, value in vars(record).items()
            if name not in _STANDARD_FIELDS and isinstance(value, str | int | float)
        ]
        stack = f"\n{users_traceback(error)}" if error else ""
        call.log(f"livekit {record.levelname.lower()}: {record.getMessage()}{''.join(fields)}{stack}")


def capture_logs(call: Call) -> None:
    logger, handler = logging.getLogger("livekit"), _Handler(call)
    logger.addHandler(handler)
    call.on_end(lambda: logger.removeHandler(handler))
    call.patch(logger, "propagate", False)
