"""Asks the scripted LLM. A request is a `ChatRequest` on the other side."""

from __future__ import annotations

import asyncio
import itertools
from typing import Any

from .call import Call
from .link import Message

_requests = itertools.count(1)


def chat_message(role: str, text: str, **fields: Any) -> Message:
    return {"role": "system" if role == "developer" else role, "text": text, **fields}


async def ask_llm(call: Call, **fields: Any) -> Message:
    request = next(_requests)
    try:
        answer: Message = await call.ask("llm.answer", request=request, **fields)
    except asyncio.CancelledError:
        if not call.loop.is_over:
            call.post("llm.cancel", request=request)
        raise
    return answer
