"""Placeholders for the keys that an entry reads, and the refusal of requests that would use a vendor."""

from __future__ import annotations

import contextlib
import contextvars
import os
import re
import sys
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any
from urllib.parse import urlsplit

from .call import Call
from .errors import VendorRefused
from .places import is_users_file

# Long enough to sign a token with.
PLACEHOLDER = "audiosim-placeholder-for-an-unset-key"
# A name that can never resolve (RFC 2606).
PLACEHOLDER_URL = "https://audiosim.invalid"

_VENDORS = (
    "anthropic|assemblyai|cartesia|cerebras|deepgram|deepseek|elevenlabs|fireworks|gladia|groq|hume|inworld"
    "|lmnt|mistral|openai|openrouter|rime|sarvam|soniox|speechmatics|together"
)
_VENDORS_VARIABLE = re.compile(
    rf"({_VENDORS}|azure_(chatgpt|openai|speech)|eleven|gemini|google_api|livekit_api|xai)_", re.IGNORECASE
)
_CREDENTIAL = re.compile(r"(^|_)(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|SID|ID|REGION)(_|$)")
# What a vendor's constructor cannot do without. Some refuse to have both a key and its alternative.
_NEEDED = re.compile(r"(KEY|KEY_ID|(?<!_AD_)(?<!LIVEKIT_)TOKEN|SECRET|REGION)$")
_ADDRESSES = {"AZURE_OPENAI_ENDPOINT", "LIVEKIT_URL"}
# What lies between `os.getenv(name)` or `name in os.environ` and the lookup.
_ASKING = {"get", "getenv", "__contains__"}
_is_constructing = contextvars.ContextVar("audiosim_constructing", default=False)


@contextlib.contextmanager
def any_key() -> Iterator[None]:
    """Gives libraries placeholders too, while they construct a client that will never be used."""
    token = _is_constructing.set(True)
    try:
        yield
    finally:
        _is_constructing.reset(token)


def stand_in_for_keys(call: Call) -> None:
    """Stores nothing, so `.env` is still read."""
    environ: Any = type(os.environ)
    look_up = environ.__getitem__

    def get_item(variables: Any, name: str) -> Any:
        try:
            return look_up(variables, name)
        except KeyError:
            frame: FrameType | None = sys._getframe(1)
            is_required = True
            while frame and frame.f_code.co_name in _ASKING and not is_users_file(frame.f_code.co_filename):
                frame, is_required = frame.f_back, False
            reader = frame.f_code.co_filename if frame and isinstance(name, str) else ""
            if is_users_file(reader):
                if placeholder := _for_agent(name, is_required):
                    return placeholder
                call.unset_variables.add(name)
            elif reader and _is_constructing.get() and (placeholder := _for_constructor(name, reader)):
                return placeholder
            elif name == "OPENAI_API_KEY" and not call.settings["own"]:
                # A library's client then gets as far as its request, which is answered or refused by name.
                return PLACEHOLDER
            elif reader and _VENDORS_VARIABLE.match(name) and name.endswith("KEY"):
                call.unset_variables.add(name)
            raise

    call.patch(environ, "__getitem__", get_item)


def _for_agent(name: str, is_required: bool) -> str | None:
    if name in _ADDRESSES:
        return PLACEHOLDER_URL if is_required else None
    if _VENDORS_VARIABLE.match(name):
        return PLACEHOLDER if is_required or name.endswith(("KEY", "SECRET")) else None
    # An optional key of another service often switches that service on, so it stays unset.
    return PLACEHOLDER if is_required and _CREDENTIAL.search(name) else None


def _for_constructor(name: str, reader: str) -> str | None:
    if name in _ADDRESSES:
        return PLACEHOLDER_URL
    is_azures_version = name == "OPENAI_API_VERSION" and reader.endswith("azure.py")
    return PLACEHOLDER if is_azures_version or _NEEDED.search(name) else None


def refuse_vendors(url: object, headers: Iterable[object] = ()) -> None:
    """For what an entry's own code sends, past the models that were swapped.

    The call ends even if the agent catches the error: what it does next is not what it does in production.
    """
    call = Call.current
    if not (call and call.settings["isEntry"]) or call.settings["own"]:
        return
    host = urlsplit(str(url)).hostname or ""
    has_placeholder = any(PLACEHOLDER in str(text) for text in (url, *headers))
    is_vendors = re.search(call.settings["modelHost"], host)
    if is_vendors or (has_placeholder and host not in ("localhost", "127.0.0.1", "::1")):
        refusal = VendorRefused(host)
        # A blocking client may be on another thread.
        call.loop.call_soon_threadsafe(_tell_of, call, refusal, call.ending)
        raise refusal


def _tell_of(call: Call, refusal: VendorRefused, is_after_call: bool) -> None:
    if is_after_call:
        call.note("replaced", what=f"requests to {refusal} after the call", by="a refused connection")
    else:
        call.report(refusal)
