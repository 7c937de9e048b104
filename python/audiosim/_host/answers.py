"""Answers some of the agent's HTTP requests in place of their server, whichever client makes them."""

from __future__ import annotations

import importlib
import importlib.util
import io
import json
import socket
from collections.abc import Callable
from typing import Any

from .call import Call

_JSON = {"content-type": "application/json"}

_Answer = Callable[[str, object], bytes | None]


def answer_requests(call: Call, answer: _Answer) -> None:
    """`answer` gives the JSON body for a method and an address, or None to let the request go."""
    patches = {
        "aiohttp": _patch_aiohttp,
        "httpx": _patch_httpx,
        "httpx2": _patch_httpx,
        "requests": _patch_requests,
    }
    for name, patch in patches.items():
        if importlib.util.find_spec(name):
            patch(call, importlib.import_module(name), answer)
    look_up = socket.getaddrinfo

    def look_up_unanswered(host: Any, *args: Any, **options: Any) -> Any:
        """Any other client cannot be answered, so it does not get through."""
        name = host.decode() if isinstance(host, bytes) else host
        if name and ":" not in name and answer("GET", f"//{name}"):
            raise socket.gaierror(socket.EAI_NONAME, f"audiosim keeps a simulated call from {name}")
        return look_up(host, *args, **options)

    call.patch(socket, "getaddrinfo", look_up_unanswered)


class _AiohttpResponse:
    status, ok, reason, headers = 200, True, "OK", _JSON

    def __init__(self, body: bytes) -> None:
        self._body = body

    async def read(self) -> bytes:
        return self._body

    async def text(self, *_args: Any, **_options: Any) -> str:
        return self._body.decode()

    async def json(self, **_options: Any) -> Any:
        return json.loads(self._body)

    async def __aenter__(self) -> _AiohttpResponse:
        return self

    async def __aexit__(self, *_error: object) -> None:
        pass

    def release(self) -> None:
        pass

    close = raise_for_status = release


def _patch_aiohttp(call: Call, aiohttp: Any, answer: _Answer) -> None:
    send = aiohttp.ClientSession._request

    async def request(session: Any, method: str, str_or_url: Any, **options: Any) -> Any:
        body = answer(method, session._build_url(str_or_url))
        return _AiohttpResponse(body) if body else await send(session, method, str_or_url, **options)

    call.patch(aiohttp.ClientSession, "_request", request)


def _patch_httpx(call: Call, httpx: Any, answer: _Answer) -> None:
    send, send_blocking = httpx.AsyncHTTPTransport.handle_async_request, httpx.HTTPTransport.handle_request

    def answered(request: Any) -> Any:
        body = answer(request.method, request.url)
        return body and httpx.Response(200, headers=_JSON, stream=httpx.ByteStream(body))

    async def handle(transport: Any, request: Any) -> Any:
        return answered(request) or await send(transport, request)

    def handle_blocking(transport: Any, request: Any) -> Any:
        return answered(request) or send_blocking(transport, request)

    call.patch(httpx.AsyncHTTPTransport, "handle_async_request", handle)
    call.patch(httpx.HTTPTransport, "handle_request", handle_blocking)


def _patch_requests(call: Call, requests: Any, answer: _Answer) -> None:
    send = requests.adapters.HTTPAdapter.send

    def handle(adapter: Any, request: Any, *args: Any, **options: Any) -> Any:
        if not (body := answer(request.method, request.url)):
            return send(adapter, request, *args, **options)
        response = requests.Response()
        response.status_code, response.raw, response.request = 200, io.BytesIO(body), request
        response.url = request.url
        response.headers.update(_JSON)
        return response

    call.patch(requests.adapters.HTTPAdapter, "send", handle)
