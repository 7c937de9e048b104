"""What the agent hands its LLM, as plain messages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from livekit.agents import llm

from .._host.call import Call
from .._host.chat import chat_message
from .._host.link import Message


def prompt_of(chat: llm.ChatContext, tools: Sequence[llm.Tool], outcomes: Mapping[str, Message]) -> Message:
    """`outcomes` are by call id, since the chat holds only the repr of a result."""
    messages = []
    for item in chat.items:
        if item.type == "message":
            # A typed turn has no times, and is the caller's all the same.
            spoken = {} if item.role == "user" else {"spoken": "started_speaking_at" in item.metrics}
            messages.append(chat_message(item.role, item.text_content or "", id=item.id, **spoken))
        elif item.type == "function_call":
            messages.append(chat_message("tool_call", item.arguments, id=item.call_id, tool=item.name))
        elif item.type == "function_call_output":
            result = outcomes.get(item.call_id) or {"result": item.output or None}
            outcome = {"error": item.output} if item.is_error else result
            messages.append(
                chat_message("tool_result", item.output, id=item.call_id, tool=item.name, outcome=outcome)
            )
    return {"messages": messages, "tools": list(llm.ToolContext(list(tools)).function_tools)}


def note_prompt(call: Call, chat: llm.ChatContext, tools: Sequence[llm.Tool]) -> None:
    call.post("llm.prompt", **prompt_of(chat, tools, {}))
