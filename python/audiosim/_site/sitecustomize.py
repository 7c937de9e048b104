"""Sends this process's connections to vendors' hosts to audiosim's stand-ins.

Python runs this file as it starts, when its folder is on PYTHONPATH. It imports nothing of the agent's.

A vendor's name resolves to MARKER, a connection to MARKER goes to the stand-ins' port, and TLS to a vendor's
name trusts the stand-ins' certificate alone. So a client that finds the real host by some other way fails its
handshake, and sends no key.
"""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

HERE = os.path.dirname(os.path.realpath(__file__))
PORT, *DOMAINS = os.environ.get("AUDIOSIM_REDIRECT", "").split(",")
# Some clients keep only the address from a lookup, and not the port. This one is on loopback too.
MARKER = "127.86.69.78"


def is_vendors(host: object) -> bool:
    name = host.decode(errors="replace") if isinstance(host, bytes) else str(host)
    return any(f".{name.lower().rstrip('.')}".endswith(f".{domain}") for domain in DOMAINS)


def redirected(address: Any) -> Any:
    is_ours = isinstance(address, tuple) and (address[0] == MARKER or is_vendors(address[0]))
    return ("127.0.0.1", int(PORT)) if is_ours else address


def wrap(owner: Any, name: str, around: Callable[..., Any]) -> None:
    """`around` is called with the original, and then its arguments."""
    original = getattr(owner, name)
    setattr(owner, name, lambda *args, **options: around(original, *args, **options))


def patch_socket(socket: Any) -> None:
    def getaddrinfo(look_up: Any, host: Any, port: Any, *args: Any, **options: Any) -> Any:
        if not is_vendors(host) and host != MARKER:
            return look_up(host, port, *args, **options)
        number = int(port) if str(port).isdigit() else 443
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (MARKER, number))]

    wrap(socket, "getaddrinfo", getaddrinfo)
    for method in ("connect", "connect_ex"):
        wrap(socket.socket, method, lambda connect, self, address: connect(self, redirected(address)))


def patch_tls(module: Any) -> None:
    def secure(method: str, place: int) -> Callable[..., Any]:
        def around(original: Any, context: Any, *args: Any, **options: Any) -> Any:
            host = args[place] if len(args) > place else options.get("server_hostname")
            if isinstance(context, StandInTrust) or not is_vendors(host):
                return original(context, *args, **options)
            return getattr(stand_in_context(), method)(*args, **options)

        return around

    # Each with the place of server_hostname among its arguments.
    for method, place in (("wrap_socket", 4), ("wrap_bio", 3)):
        wrap(module.SSLContext, method, secure(method, place))


def stand_in_context() -> Any:
    """The certificate is asked for each time, since under `audiosim serve` each call has its own."""
    import ssl

    class Context(StandInTrust, ssl.SSLContext):
        pass

    context = Context(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.load_verify_locations(cadata=ssl.get_server_certificate(("127.0.0.1", int(PORT))))
    return context


class StandInTrust:
    """Marks a context that trusts only the stand-ins."""


def patch_uvloop(uvloop: Any) -> None:
    """It looks up and connects in C, past the socket module."""
    import socket

    async def getaddrinfo(look_up: Any, loop: Any, host: Any, port: Any, **options: Any) -> Any:
        if is_vendors(host):
            return socket.getaddrinfo(host, port)
        return await look_up(loop, host, port, **options)

    async def create_connection(
        connect: Any, loop: Any, factory: Any, host: Any = None, port: Any = None, **options: Any
    ) -> Any:
        if is_vendors(host) and options.get("ssl") and not options.get("server_hostname"):
            options["server_hostname"] = host
        return await connect(loop, factory, *redirected((host, port)), **options)

    wrap(uvloop.Loop, "getaddrinfo", getaddrinfo)
    wrap(uvloop.Loop, "create_connection", create_connection)


def patch_aiodns(aiodns: Any) -> None:
    """It asks name servers itself, and aiohttp prefers it when it is installed."""

    def look_up(original: Any, resolver: Any, host: Any, *args: Any, **options: Any) -> Any:
        return original(resolver, MARKER if is_vendors(host) else host, *args, **options)

    for method in ("getaddrinfo", "gethostbyname"):
        if hasattr(aiodns.DNSResolver, method):
            wrap(aiodns.DNSResolver, method, look_up)


PATCHES: dict[str, Callable[[Any], None]] = {
    "socket": patch_socket,
    "ssl": patch_tls,
    # It verifies against the system's certificates after the handshake.
    "truststore": patch_tls,
    "uvloop": patch_uvloop,
    "aiodns": patch_aiodns,
}


class Patcher:
    """An import hook that changes a module as soon as it has loaded."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in PATCHES else None
        if spec is None or spec.loader is None:
            return None

        def load_patched(load: Any, module: ModuleType) -> None:
            load(module)
            PATCHES[name](module)

        wrap(spec.loader, "exec_module", load_patched)
        return spec


def keep_in_children() -> None:
    """A `.env` file may replace PYTHONPATH before a worker starts its jobs."""

    def set_variable(store: Any, variables: Any, name: Any, value: Any) -> None:
        if name == "PYTHONPATH" and HERE not in map(os.path.realpath, value.split(os.pathsep)):
            value = os.pathsep.join(filter(None, [HERE, value]))
        store(variables, name, value)

    wrap(type(os.environ), "__setitem__", set_variable)


def run_hidden_sitecustomize() -> None:
    """Python runs only the first on its path, and the project may have one of its own."""
    spec = PathFinder.find_spec(
        "sitecustomize", [path for path in sys.path if os.path.realpath(path) != HERE]
    )
    if spec and spec.loader:
        module = sys.modules["sitecustomize"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


if DOMAINS:
    sys.meta_path.insert(0, Patcher())
    for loaded in PATCHES.keys() & sys.modules.keys():
        PATCHES[loaded](sys.modules[loaded])
    keep_in_children()
run_hidden_sitecustomize()
