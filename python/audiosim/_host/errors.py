"""Failures whose message names the place and the fix."""

from __future__ import annotations

import difflib
import errno
import os
import re
import socket
import sys
import traceback
from collections.abc import Collection, Iterable, Iterator

from .places import place_of_error, statement_of_error, users_traceback
from .versions import tested_versions, version_of

# Where the name to install is not the name to import.
_DISTRIBUTIONS = {"dotenv": "python-dotenv", "livekit": "livekit-agents", "pipecat": "pipecat-ai"}
_IMPORTED_AS = {"livekit-agents": "livekit.agents", "pipecat-ai": "pipecat"}
_NO_JOB = (
    "this needs a LiveKit job, and a simulated call has none. Pass in what the agent takes from the job. "
    "For a turn detector, use livekit.agents.inference.TurnDetector."
)
_NO_CLOUD = (
    "this model runs in LiveKit Cloud, whose credentials are hidden from the call. Use the one in parts, "
    "or say own for it in the scenario and name the LIVEKIT_ variables in required_env."
)


class AudiosimError(Exception):
    """Shown without a traceback. `who` has to act: see `ErrorClass` on the other side."""

    who = "agent"


class ConfigError(AudiosimError):
    who = "config"


class InfraError(AudiosimError):
    who = "infra"


class VendorRefused(ConnectionRefusedError):
    """An entry's own request to a model's vendor. To its client it is a failed connection."""


def suggest(name: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if close := difflib.get_close_matches(str(name), names, n=1):
        return f"did you mean {close[0]}?"
    return f"use one of {', '.join(names)}" if names else "there are none at all"


def unsupported(package: str, why: str) -> ConfigError:
    tested = tested_versions(package)[-1]
    return ConfigError(
        f"audiosim cannot drive {package} {version_of(package)} ({why}). The fault is audiosim's, "
        f"not the agent's. Update audiosim, or run: pip install {package}=={tested}"
    )


def explain(
    error: BaseException, package: str | None, unset: Collection[str] | None = None
) -> tuple[AudiosimError, str | None]:
    """The failure as it is reported, and the traceback for the log.

    `unset` is an entry's: the variables that it looked for in vain.
    """
    if isinstance(error, AudiosimError):
        return error, None
    stack = users_traceback(error)
    place = place_of_error(error)
    prefix = f"{place}  " if place else ""
    if refused := vendor_refusal_in(error):
        fix = "Mock the tool that does so, or say llm: own to let the agent reach its vendors"
        return ConfigError(
            f"{prefix}the agent's own code calls {refused}, and no vendor is contacted. {fix}."
        ), stack
    if unset is not None and place and (need := _unmet_need(error, package, unset)):
        return ConfigError(prefix + need), stack
    if isinstance(error, SystemExit):
        code = "" if error.code is None else repr(error.code)
        return AudiosimError(f"{prefix}the agent called sys.exit({code}): hang up, or raise an error"), stack
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return AudiosimError(f"{error.filename}:{error.lineno}  has a syntax error: {error.msg}"), stack
    is_ours = isinstance(error, ImportError) and not place and not _lacks_other_package(error, package)
    if is_ours and package and _is_installed(package):
        return unsupported(package, str(error).split(" (")[0]), stack
    if isinstance(error, ModuleNotFoundError) and error.name:
        return ConfigError(prefix + _missing(error.name)), stack
    # Pipecat wraps the error for a vendor's package.
    is_wrapped = isinstance(error, ImportError) and isinstance(error.__context__, ModuleNotFoundError)
    if (is_wrapped or str(error).startswith("Missing module")) and (
        name := getattr(error.__context__, "name", None)
    ):
        return ConfigError(prefix + _missing(name)), stack
    if isinstance(error, RuntimeError) and str(error).startswith("no job context found"):
        return ConfigError(prefix + _NO_JOB), stack
    if isinstance(error, ValueError) and "LIVEKIT_API_KEY" in str(error):
        return ConfigError(prefix + _NO_CLOUD), stack
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return ConfigError(f"{prefix}the agent asks for input(), and a call has no terminal"), stack
    summary = traceback.format_exception_only(error)[0].strip()
    return AudiosimError(f"the agent crashed{f' at {place}' if place else ''}: {summary}"), stack


def _unmet_need(error: BaseException, package: str | None, unset: Collection[str]) -> str | None:
    """What a deployed agent has and this machine lacks."""
    fix = "export it, or put it in the agent's .env"
    if names := sorted(set(unset) & set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", str(error)))):
        return f"the agent needs {names[0]}, which is not set: {fix}"
    summary = " ".join(traceback.format_exception_only(error)[0].split())
    statement = statement_of_error(error)
    if names := [name for name in sorted(unset) if re.search(rf"\b{re.escape(name)}\b", statement)]:
        return f"the agent needs {names[0]}, which is not set: {fix} ({summary})"
    if any(map(_is_unreachable, _causes(error))):
        return f"the agent needs a server that cannot be reached ({summary}): start it, or mock what uses it"
    if type(error) is ImportError and package and (error.name or "").startswith(_IMPORTED_AS[package]):
        return (
            f"the agent is not written for {package} {version_of(package)} ({str(error).split(' (')[0]}): "
            "install the version that it is deployed with"
        )
    return None


def _is_unreachable(error: BaseException) -> bool:
    number = getattr(error, "errno", None)
    return isinstance(error, socket.gaierror) or number in (errno.ENETUNREACH, errno.ECONNREFUSED)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """Clients wrap an error in their own, and task groups gather several."""
    while error is not None:
        yield error
        if type(error).__name__.endswith("ExceptionGroup"):
            for member in error.exceptions:  # type: ignore[attr-defined]
                yield from _causes(member)
            return
        error = error.__cause__ or error.__context__


def vendor_refusal_in(error: BaseException | None) -> VendorRefused | None:
    return next((cause for cause in _causes(error) if isinstance(cause, VendorRefused)), None)


def _lacks_other_package(error: BaseException, package: str | None) -> bool:
    """As when one of the SDK's modules needs an extra."""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    return bool(name and package and not name.startswith(_IMPORTED_AS[package]))


def _is_installed(package: str) -> bool:
    return _IMPORTED_AS[package] in sys.modules


def _missing(module: str) -> str:
    top, *rest = module.split(".")
    is_plugin = top == "livekit" and len(rest) > 1 and rest[0] == "plugins"
    name = f"livekit-plugins-{rest[1]}" if is_plugin else _DISTRIBUTIONS.get(top)
    fix = f"pip install {name}" if name else "Install it"
    return (
        f"{sys.executable} cannot import {module}. {fix} there, "
        "or set agent.python to the interpreter that runs your agent."
    )
