"""A thread that says where the interpreter is stuck, and ends it if audiosim has gone."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
import traceback
from types import FrameType

from .call import Call
from .clock import real_monotonic, real_sleep
from .link import Link
from .places import is_users_file, place_of_frame, users_stack

_POLL_S = 0.2
_STUCK_S = 0.4


def start_watchdog(link: Link) -> None:
    arguments = (link, threading.get_ident(), os.getppid())
    threading.Thread(target=_watch, args=arguments, name="audiosim watchdog", daemon=True).start()


def _watch(link: Link, main_thread: int, parent: int) -> None:
    last_step = None
    while os.getppid() == parent:
        real_sleep(_POLL_S)
        call = Call.current
        since = call.loop.busy_since if call and not call.loop.is_over else None
        if call and since is not None and (stuck_s := real_monotonic() - since) > _STUCK_S:
            # The main thread may change what is being read.
            with contextlib.suppress(RuntimeError):
                frame = sys._current_frames()[main_thread]
                is_still, last_step = last_step == (frame, frame.f_lasti), (frame, frame.f_lasti)
                why = "; ".join(call.loop.real_work()) or _blocker(frame, is_still)
                link.send({"kind": "stuck", "why": why, "stack": users_stack(frame), "forS": stuck_s})
    os._exit(0)


def _blocker(frame: FrameType, is_still: bool) -> str:
    place = place_of_frame(frame)
    # The innermost frame of the user's is waiting for a library to load.
    for inner, _line in traceback.walk_stack(frame):
        if is_users_file(inner.f_code.co_filename):
            break
        if inner.f_code.co_filename.startswith("<frozen importlib"):
            return f"the import at {place}" if place else "an import"
    if place:
        return f"{place}, which blocks the event loop: await it, or move it to asyncio.to_thread"
    if is_still:
        return f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}, which blocks the event loop"
    return "an event loop that is never idle, as when a task polls with asyncio.sleep(0)"
