"""HTTP and child processes take no virtual time, and requests to the agent's own model can be recorded."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import socket
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from .call import Call, RemoteError
from .imports import after_import
from .keys import refuse_vendors
from .link import Message, to_bytes, to_text
from .lookups import Lookups
from .loop import VirtualLoop

_WHOLE_BODY = 1 << 30


def patch_clients() -> None:
    lookups = Lookups()
    for name in ("httpx", "httpx2"):
        after_import(name, lambda httpx: _patch_httpx(httpx, lookups))
    after_import("aiohttp", _patch_aiohttp)
    after_import("http.client", _patch_http_client)
    _guard_lookups()
    # An MCP server may be a child process that answers through a pipe.
    after_import("mcp", lambda mcp: _hold_during(mcp.ClientSession, "send_request", "an MCP server"))
    for method in ("communicate", "wait"):
        _hold_during(asyncio.subprocess.Process, method, "a child process")


def _guard_lookups() -> None:
    """Any other client, such as a WebSocket's, looks its host up first."""
    look_up = socket.getaddrinfo

    def getaddrinfo(host: Any, *args: Any, **options: Any) -> Any:
        name = host.decode() if isinstance(host, bytes) else host
        if name and ":" not in name:
            refuse_vendors(f"//{name}")
        return look_up(host, *args, **options)

    socket.getaddrinfo = getaddrinfo


def _hold(why: str) -> contextlib.AbstractAsyncContextManager[None]:
    loop = asyncio.get_running_loop()
    return loop.holds.hold(why) if isinstance(loop, VirtualLoop) else contextlib.nullcontext()


def _hold_during(owner: type, method: str, why: str) -> None:
    run = getattr(owner, method)

    async def held(*args: Any, **options: Any) -> Any:
        async with _hold(why):
            return await run(*args, **options)

    setattr(owner, method, held)


def _describe(method: str, url: object) -> str:
    """Without the query or the user, which may hold a key."""
    parts = urlsplit(str(url))
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if parts.netloc else ""
    return f"{method} {origin}{parts.path}"


def _is_endless(method: str, response: Any) -> bool:
    return method == "GET" and "text/event-stream" in response.headers.get("content-type", "")


def _call_on_this_loop() -> Call | None:
    call = Call.current
    return call if call and call.loop is asyncio.get_running_loop() and not call.loop.is_over else None


def _note_unrecordable(method: str, url: object, client: str) -> None:
    call = Call.current
    if call and method == "POST" and call.settings["model"] in ("record", "replay"):
        call.post("model.unrecordable", path=urlsplit(str(url)).path, client=client)


class _ModelRequests:
    """audiosim decides whether a request is replayed or sent. It asks for the sending with `model.send`."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._numbers = itertools.count(1)
        self._senders: dict[int, Callable[[], Awaitable[Message]]] = {}
        self._errors: dict[int, Exception] = {}

    @classmethod
    def of(cls, call: Call) -> _ModelRequests:
        requests = call.handlers.setdefault("model.send", cls(call))
        assert isinstance(requests, cls)
        return requests

    async def __call__(self, question: Message) -> Message:
        try:
            return await self._senders.pop(question["request"])()
        except Exception as error:
            self._errors[question["request"]] = error
            raise RemoteError(str(error)) from error

    async def ask(self, send: Callable[[], Awaitable[Message]], **request: Any) -> Message | None:
        """None for a request that is not to a model."""
        number = next(self._numbers)
        self._senders[number] = send
        self._call.before_report()
        try:
            reply: Message | None = await self._call.ask("model.request", request=number, **request)
        except RemoteError as error:
            raise self._errors.pop(number, error) from None
        self._senders.pop(number, None)
        return reply


def _patch_httpx(httpx: Any, lookups: Lookups) -> None:
    send = httpx.AsyncHTTPTransport.handle_async_request
    send_blocking = httpx.HTTPTransport.handle_request

    async def whole(transport: Any, request: Any) -> Any:
        async with _hold(_describe(request.method, request.url)):
            response = await send(transport, request)
            if response.status_code == 101 or _is_endless(request.method, response):
                return response
            try:
                body = httpx.ByteStream(b"".join([chunk async for chunk in response.stream]))
            finally:
                await response.aclose()
        extensions = response.extensions
        return httpx.Response(
            response.status_code, headers=response.headers, stream=body, extensions=extensions
        )

    def made(status: int, content_type: str, body: bytes) -> Any:
        return httpx.Response(status, headers={"content-type": content_type}, stream=httpx.ByteStream(body))

    def looked_up(request: Any) -> Any:
        is_lookup = lookups.may_answer(request.method, request.url.path)
        body = is_lookup and lookups.answer(request.url, request.read())
        return body and made(200, "application/json", body)

    async def handle_async_request(transport: Any, request: Any) -> Any:
        if answer := looked_up(request):
            return answer
        refuse_vendors(request.url, request.headers.values())
        call = _call_on_this_loop()
        mode = call.settings["model"] if call else None
        if mode == "replay" and request.method == "GET" and request.url.path.endswith("/models"):
            # SDKs list the models to warm their connection up, and a replay has none.
            return made(200, "application/json", b'{"object":"list","data":[]}')
        if call and mode and request.method == "POST":

            async def send_real() -> Message:
                response = await whole(transport, request)
                body = to_text(await response.aread())
                return {
                    "status": response.status_code,
                    "type": response.headers.get("content-type", ""),
                    "body": body,
                }

            body = (await request.aread()).decode(errors="replace")
            headers = list(request.headers.values())
            reply = await _ModelRequests.of(call).ask(
                send_real, url=str(request.url), body=body, headers=headers
            )
            if reply:
                return made(reply["status"], reply["type"], to_bytes(reply["body"]))
        return await (whole if call and isinstance(call.loop, VirtualLoop) else send)(transport, request)

    def handle_request(transport: Any, request: Any) -> Any:
        if answer := looked_up(request):
            return answer
        refuse_vendors(request.url, request.headers.values())
        _note_unrecordable(request.method, request.url, "a blocking httpx client")
        return send_blocking(transport, request)

    httpx.AsyncHTTPTransport.handle_async_request = handle_async_request
    httpx.HTTPTransport.handle_request = handle_request


def _patch_aiohttp(aiohttp: Any) -> None:
    send = aiohttp.ClientSession._request

    async def request(session: Any, method: str, str_or_url: Any, **options: Any) -> Any:
        refuse_vendors(str_or_url, [options.get("headers"), session.headers])
        call = _call_on_this_loop()
        if call and call.settings["model"] and method.upper() == "POST":
            _note_unrecordable("POST", str_or_url, "aiohttp")
            # If that ends the call, the request is never sent.
            await call.ask("settle")
        if not call or not isinstance(call.loop, VirtualLoop):
            return await send(session, method, str_or_url, **options)
        async with _hold(_describe(method, str_or_url)):
            response = await send(session, method, str_or_url, **{**options, "read_bufsize": _WHOLE_BODY})
            if response.status != 101 and not _is_endless(method, response):
                # The reader meets the same error.
                with contextlib.suppress(aiohttp.ClientError):
                    await response.content.wait_eof()
        return response

    aiohttp.ClientSession._request = request


def _patch_http_client(client: Any) -> None:
    begin = client.HTTPConnection.putrequest

    def putrequest(connection: Any, method: str, url: str, *args: Any, **options: Any) -> None:
        refuse_vendors(f"//{connection.host}{url}")
        _note_unrecordable(method, url, "requests or urllib")
        begin(connection, method, url, *args, **options)

    client.HTTPConnection.putrequest = putrequest
