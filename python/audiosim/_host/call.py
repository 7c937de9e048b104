"""One call, as an adapter sees it."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from .errors import explain
from .link import Message
from .loop import CallLoop, CallOver
from .places import place_of_error

# Marks an exception that has been dealt with, such as a tool's.
_HANDLED = "_audiosim_handled"


class RemoteError(Exception):
    """A part failed, as the scenario asked."""


class Call:
    current: Call | None = None

    def __init__(self, settings: Message, loop: CallLoop, log: Callable[[str], None]) -> None:
        self.settings = settings
        """`Settings` on the other side. Durations are in seconds."""
        self.loop = loop
        self.log = log
        self.package: str | None = None
        self.unset_variables: set[str] = set()
        """Those that an entry looked for in vain."""
        self.ending = False
        """The call is over, or the adapter is ending it: what the agent does now is not its choice."""
        self.failed = False
        self.end_of_turn = 1.0
        """The scripted probability for the words recognised last."""
        self.handlers: dict[str, Callable[[Message], Any]] = {}
        """By `op`. The handler of a question is async, and its result is the answer."""
        self.before_report: Callable[[], None] = lambda: None
        self._ids = itertools.count(1)
        self._asked: dict[int, asyncio.Future[Any]] = {}
        self._listeners: dict[int, Callable[[Message], None]] = {}
        self._tasks: set[asyncio.Future[Any]] = set()
        self._undo: list[Callable[[], Any]] = []
        loop.on_message = self._on_message
        loop.on_failure = self.fail
        loop.set_exception_handler(self._on_loop_error)

    def keeps_own(self, part: str) -> bool:
        return part in self.settings["own"]

    def post(self, op: str, **fields: Any) -> None:
        self.loop.post({"op": op, **fields})

    def ask(self, op: str, **fields: Any) -> asyncio.Future[Any]:
        question = next(self._ids)
        answer = self._asked[question] = self.loop.create_future()
        self.post(op, id=question, **fields)
        return answer

    def open(self, op: str, listener: Callable[[Message], None], **fields: Any) -> int:
        """Opens a stream of a part. Its events reach the listener until it is closed."""
        stream = self.listen(listener)
        self.post(op, stream=stream, **fields)
        return stream

    def listen(self, listener: Callable[[Message], None]) -> int:
        stream = next(self._ids)
        self._listeners[stream] = listener
        return stream

    def close(self, stream: int) -> None:
        if self._listeners.pop(stream, None):
            self.post("close", stream=stream)

    def note(self, note: str, **fields: Any) -> None:
        """Tells the trace a fact that is graded but not stored, as src/trace/notes.ts lists them."""
        self.post("note", note={"note": note, **fields})

    def emit(self, event: str, **fields: Any) -> None:
        self.post("emit", event={"event": event, **fields})

    def send(self, kind: str, **fields: Any) -> None:
        self.post("packet", packet={"kind": kind, **fields})

    def hang_up(self) -> None:
        if not self.ending:
            self.send("hangup")
        self.ending = True

    def launch(self, work: Awaitable[Any]) -> asyncio.Future[Any]:
        """Runs `work` without waiting for it. If it raises, the call fails."""

        def finished(task: asyncio.Future[Any]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self.fail(error)

        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def report(self, error: BaseException) -> None:
        """Ends the call as errored. The first failure stands."""
        if self.failed or self.loop.is_over:
            return
        self.failed = self.ending = True
        failure, stack = explain(
            error, self.package, self.unset_variables if self.settings["isEntry"] else None
        )
        if stack:
            self.log(stack)
        self.before_report()
        self.post("fail", who=failure.who, message=str(failure))
        self.loop.flush()
        self.loop.stop()

    def fail(self, error: BaseException) -> NoReturn:
        """Reports, and runs none of the agent's code after it."""
        self.report(error)
        raise CallOver

    def mark_handled(self, error: BaseException) -> None:
        error.__dict__[_HANDLED] = True

    def report_if_users(self, error: BaseException | None) -> bool:
        """Frameworks log what the user's code raises and carry on, which would show only as silence."""
        if self.ending or not isinstance(error, Exception) or hasattr(error, _HANDLED):
            return False
        if not place_of_error(error):
            return False
        self.report(error)
        return True

    def patch(self, target: object, name: str, value: object) -> None:
        """Sets an attribute for this call only."""
        if name in vars(target):
            before = vars(target)[name]
            self._undo.append(lambda: setattr(target, name, before))
        else:
            self._undo.append(lambda: delattr(target, name))
        setattr(target, name, value)

    def on_end(self, undo: Callable[[], Any]) -> None:
        self._undo.append(undo)

    def restore(self) -> None:
        while self._undo:
            self._undo.pop()()

    def _on_message(self, message: Message) -> None:
        op = message["op"]
        if op == "answer":
            answer = self._asked.pop(message["id"])
            if answer.done():
                return
            if "error" in message:
                answer.set_exception(RemoteError(message["error"]))
            else:
                answer.set_result(message.get("value"))
        elif op == "event":
            self.end_of_turn = message.get("endOfTurn", self.end_of_turn)
            if listener := self._listeners.get(message["stream"]):
                listener(message)
        elif "id" in message:
            self.launch(self._answer(message))
        else:
            self.handlers[op](message)

    async def _answer(self, question: Message) -> None:
        try:
            self.post("answer", id=question["id"], value=await self.handlers[question["op"]](question))
        except RemoteError as error:
            self.post("answer", id=question["id"], error=str(error))

    def _on_loop_error(self, _loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if self.loop.is_over or self.failed or isinstance(error, CallOver) or self.report_if_users(error):
            return
        handle = context.get("handle")
        if error and getattr(handle, "_callback", None) == self._on_message:
            self.report(error)
        elif not self.ending:
            self.log(f"asyncio: {context['message']}{f': {error!r}' if error else ''}")
