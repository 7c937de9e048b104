"""Answers a bot's requests to telephony vendors, so that a test never hangs up or places a real call."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from .._host.answers import answer_requests
from .._host.call import Call
from .._host.keys import PLACEHOLDER
from .runner import CALL_ID, ROOM_URL, numbers_in

_TELEPHONY = re.compile(r"(^|\.)((twilio|telnyx|plivo|exotel|vonage|nexmo)\.com|daily\.co|exotel\.in)$")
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
