"""Asks audiosim to answer a request for embeddings or a moderation, from any thread and with no clock."""

from __future__ import annotations

import json
import os
import socket
import threading

from .call import Call
from .link import to_text

_DESCRIPTOR = 4
_PATHS = ("/embeddings", "/moderations")


class Lookups:
    def __init__(self) -> None:
        os.set_inheritable(_DESCRIPTOR, False)
        connection = socket.socket(fileno=_DESCRIPTOR)
        connection.setblocking(True)
        self._stream = connection.makefile("rwb")
        self._turn = threading.Lock()

    @staticmethod
    def may_answer(method: str, path: str) -> bool:
        call = Call.current
        return bool(call and call.settings["isEntry"]) and method == "POST" and path.endswith(_PATHS)

    def answer(self, url: object, body: bytes) -> bytes | None:
        with self._turn:
            self._stream.write(json.dumps({"url": str(url), "body": to_text(body)}).encode() + b"\n")
            self._stream.flush()
            answer: bytes = self._stream.readline()
        return None if answer.strip() in (b"", b"null") else answer
