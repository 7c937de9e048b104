"""Placeholders for the keys that an entry reads, since the models they are for are swapped."""

from __future__ import annotations

import os
import re
import sys
from types import FrameType
from typing import Any

from .call import Call
from .errors import UnsetVariable
from .places import is_users_file

PLACEHOLDER = "audiosim-placeholder"

_CREDENTIAL = re.compile(r"(^|_)(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|SID|ID|REGION)(_|$)")
_MODEL_VENDOR = re.compile(
    r"(ANTHROPIC|ASSEMBLYAI|AZURE_(OPENAI|SPEECH)|CARTESIA|CEREBRAS|DEEPGRAM|DEEPSEEK|ELEVEN(LABS)?|FIREWORKS"
    r"|GEMINI|GLADIA|GOOGLE_API|GROQ|HUME|INWORLD|LMNT|MISTRAL|OPENAI|OPENROUTER|RIME|SARVAM|SONIOX"
    r"|SPEECHMATICS|TOGETHER|XAI)_"
)
# What lies between `os.getenv(name)` or `name in os.environ` and the lookup.
_ASKING = {"get", "getenv", "__contains__"}


def stand_in_for_keys(call: Call) -> None:
    """Answers only the user's code, and stores nothing, so `.env` is still read."""
    environ: Any = type(os.environ)
    look_up = environ.__getitem__

    def get_item(self: Any, name: str) -> Any:
        try:
            return look_up(self, name)
        except KeyError:
            frame: FrameType | None = sys._getframe(1)
            is_required = True
            while frame and frame.f_code.co_name in _ASKING and not is_users_file(frame.f_code.co_filename):
                frame, is_required = frame.f_back, False
            if not (frame and isinstance(name, str) and is_users_file(frame.f_code.co_filename)):
                raise
        is_vendors = _MODEL_VENDOR.match(name)
        # An optional key of another service often switches that service on, so it stays unset.
        if (is_required and (is_vendors or _CREDENTIAL.search(name))) or (
            is_vendors and name.endswith("KEY")
        ):
            return PLACEHOLDER
        raise UnsetVariable(name)

    call.patch(environ, "__getitem__", get_item)
