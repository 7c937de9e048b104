"""Placeholders for the keys that an entry reads, since the models they are for are swapped."""

from __future__ import annotations

import contextlib
import contextvars
import os
import re
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from .call import Call
from .errors import UnsetVariable
from .places import is_users_file

PLACEHOLDER = "audiosim-placeholder"
# A name that can never resolve (RFC 2606).
PLACEHOLDER_URL = "https://audiosim.invalid"

_CREDENTIAL = re.compile(r"(^|_)(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|SID|ID|REGION)(_|$)")
_MODEL_VENDOR = re.compile(
    r"(ANTHROPIC|ASSEMBLYAI|AZURE_(OPENAI|SPEECH)|CARTESIA|CEREBRAS|DEEPGRAM|DEEPSEEK|ELEVEN(LABS)?|FIREWORKS"
    r"|GEMINI|GLADIA|GOOGLE_API|GROQ|HUME|INWORLD|LIVEKIT_API|LMNT|MISTRAL|OPENAI|OPENROUTER|RIME|SARVAM|SONIOX"
    r"|SPEECHMATICS|TOGETHER|XAI)_"
)
# What lies between `os.getenv(name)` or `name in os.environ` and the lookup.
_ASKING = {"get", "getenv", "__contains__"}
# What a vendor's constructor cannot do without.
_NEEDED = re.compile(r"(KEY|KEY_ID|TOKEN|SECRET|REGION|API_VERSION)$")
_ADDRESSES = {"AZURE_OPENAI_ENDPOINT", "LIVEKIT_URL"}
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
    """Answers only the user's code, and stores nothing, so `.env` is still read."""
    environ: Any = type(os.environ)
    look_up = environ.__getitem__

    def get_item(self: Any, name: str) -> Any:
        try:
            return look_up(self, name)
        except KeyError:
            if _is_constructing.get() and (placeholder := _for_constructor(name)):
                return placeholder
            frame: FrameType | None = sys._getframe(1)
            is_required = True
            while frame and frame.f_code.co_name in _ASKING and not is_users_file(frame.f_code.co_filename):
                frame, is_required = frame.f_back, False
            if not (frame and isinstance(name, str) and is_users_file(frame.f_code.co_filename)):
                raise
        if is_required and name in _ADDRESSES:
            return PLACEHOLDER_URL
        is_vendors = _MODEL_VENDOR.match(name)
        # An optional key of another service often switches that service on, so it stays unset.
        if (is_required and (is_vendors or _CREDENTIAL.search(name))) or (
            is_vendors and name.endswith("KEY")
        ):
            return PLACEHOLDER
        raise UnsetVariable(name)

    call.patch(environ, "__getitem__", get_item)


def _for_constructor(name: str) -> str | None:
    if name in _ADDRESSES:
        return PLACEHOLDER_URL
    # A token is mostly the alternative to a key, and some clients refuse to have both.
    return PLACEHOLDER if _NEEDED.search(name) and not name.endswith(("AD_TOKEN", "LIVEKIT_TOKEN")) else None
