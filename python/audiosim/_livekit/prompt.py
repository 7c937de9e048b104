"""Notes what the agent hands its LLM, for the debugger's history."""

from __future__ import annotations

from collections.abc import Sequence

from livekit.agents import llm

from .._host.call import Call


def note_prompt(call: Call, chat: llm.ChatContext, tools: Sequence[llm.Tool]) -> None:
    messages: list[tuple[str, str]] = []
    for item in chat.items:
        if item.type == "message":
            messages.append((item.role, item.text_content or ""))
        elif item.type == "function_call":
            messages.append(("tool_call", f"{item.name} {item.arguments}"))
        elif item.type == "function_call_output":
            messages.append(("tool_result", f"{item.name} {item.output}"))
    call.note_prompt(messages, llm.ToolContext(list(tools)).function_tools)
