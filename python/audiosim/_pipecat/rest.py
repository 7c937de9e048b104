"""Answers a bot's requests to telephony vendors, so that a test never hangs up or places a real call."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from .._host.answers import answer_requests
from .._host.call import Call
from .._host.errors import ConfigError
from .._host.keys import PLACEHOLDER
from .runner import CALL_ID, ROOM_URL, numbers_in


def _hosts(domains: str) -> re.Pattern[str]:
    return re.compile(rf"(^|\.)({'|'.join(map(re.escape, domains.split()))})$")


_TELEPHONY = _hosts("twilio.com daily.co telnyx.com plivo.com exotel.com exotel.in vonage.com nexmo.com")
_MODELS = _hosts(
    "anthropic.com assemblyai.com cartesia.ai cerebras.ai deepgram.com deepseek.com elevenlabs.io fal.run "
    "fireworks.ai generativelanguage.googleapis.com groq.com heygen.com mistral.ai openai.azure.com "
    "openai.com openrouter.ai tavusapi.com together.xyz x.ai"
)
_BEDROCK = re.compile(r"^bedrock[\w.-]*\.amazonaws\.com$")
# A bot may give up without these, and what they unlock is answered here.
_KEYS = "TWILIO_ACCOUNT_SID TWILIO_AUTH_TOKEN TELNYX_API_KEY PLIVO_AUTH_ID PLIVO_AUTH_TOKEN DAILY_API_KEY"


def answer_telephony_requests(call: Call, on_call_taken_away: Callable[[], None]) -> None:
    for name in _KEYS.split():
        os.environ.setdefault(name, PLACEHOLDER)
    os.environ.setdefault("DAILY_ROOM_URL", ROOM_URL)
    numbers = numbers_in(call.settings["caller"]["attributes"])
    # Changing the call itself hangs it up, redirects it or transfers it.
    the_call = re.compile(rf"/{CALL_ID}(\.json|/|/actions/(hangup|transfer))?$")
    listed: set[str] = set()

    def answer(method: str, url: object) -> bytes | None:
        parts = urlsplit(str(url))
        host = parts.hostname or ""
        if (_MODELS.search(host) or _BEDROCK.search(host)) and not call.settings["own"]:
            refusal = ConfigError(
                f"the bot calls {host} itself, outside its STT, LLM and TTS services. "
                "Mock the tool that does so, or say llm: own to let it."
            )
            call.loop.call_soon_threadsafe(call.report, refusal)
            raise refusal
        if not (vendor := _TELEPHONY.search(host)):
            return None
        # A blocking client may be on a thread of its own.
        call.loop.call_soon_threadsafe(
            follow, vendor[2], method.upper() != "GET" and the_call.search(parts.path)
        )
        return json.dumps({"sid": CALL_ID, "status": "in-progress", **numbers}).encode()

    def follow(vendor: str, changes_the_call: object) -> None:
        if vendor not in listed:
            listed.add(vendor)
            call.note("replaced", what=f"requests to {vendor}", by="a plain success")
        if changes_the_call:
            on_call_taken_away()

    answer_requests(call, answer)
