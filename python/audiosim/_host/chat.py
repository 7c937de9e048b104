"""Asks the scripted LLM. A request is a `ChatRequest` on the other side."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from .call import Call
from .link import Message


def chat_message(role: str, text: str, **fields: Any) -> Message:
    return {"role": "system" if role == "developer" else role, "text": text, **fields}


async def ask_llm(call: Call, on_text: Callable[[str], Awaitable[None]] | None, **fields: Any) -> Message:
    """`on_text` gets the reply's text as it comes."""
    pieces: asyncio.Queue[Message | None] = asyncio.Queue()
    stream = call.listen(pieces.put_nowait)
    answer = call.ask("llm.answer", stream=stream, streams=on_text is not None, **fields)
    answer.add_done_callback(lambda _answer: pieces.put_nowait(None))
    try:
        while (piece := await pieces.get()) and on_text:
            await on_text(piece["text"])
        reply: Message = await answer
    finally:
        answer.cancel()
        if not call.loop.is_over:
            call.close(stream)
    return reply
