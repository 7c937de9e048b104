"""What a realtime service takes for a WebSocket. The other end is a stand-in, on the call's clock."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Generator
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, ConnectionClosedError, ConnectionClosedOK
from websockets.frames import Close

from .._host.call import Call
from .._host.link import Message

_NORMAL = 1000


class Socket:
    """Takes the arguments of `websockets.connect`, and like it is awaited or entered."""

    def __init__(self, call: Call, api: str, uri: str, **_options: Any) -> None:
        self._call = call
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._closed: ConnectionClosed | None = None
        self._stream = call.open(
            "realtime.connect", self._inbox.put_nowait, api=api, query=urlsplit(uri).query
        )

    def __await__(self) -> Generator[Any, None, Socket]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Socket:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    async def __aiter__(self) -> AsyncIterator[str]:
        try:
            while True:
                yield await self.recv()
        except ConnectionClosedOK:
            return

    async def send(self, message: str) -> None:
        if self._closed:
            raise self._closed
        self._call.post("realtime.message", stream=self._stream, message=message)

    async def recv(self, decode: bool | None = None) -> str:
        event = {} if self._closed else await self._inbox.get()
        if "message" in event:
            return str(event["message"])
        await self.close(event.get("code", _NORMAL), event.get("reason", ""))
        assert self._closed
        raise self._closed

    async def close(self, code: int = _NORMAL, reason: str = "") -> None:
        if self._closed:
            return
        self._closed = (ConnectionClosedOK if code == _NORMAL else ConnectionClosedError)(
            Close(code, reason), None
        )
        self._inbox.put_nowait({})
        if not self._call.loop.is_over:
            self._call.post("realtime.close", stream=self._stream)
