"""What the agent hands its LLM, as plain messages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from livekit.agents import llm

from .._host.call import Call
from .._host.chat import chat_message
from .._host.link import Message
from . import internals as sdk


def is_conversation(chat: llm.ChatContext) -> bool:
    """Whether it is the agent's own chat, with no question of the agent's put at its end."""
    asked = next((each for each in reversed(chat.messages()) if each.role == "user"), None)
    is_callers = asked is None or asked.transcript_confidence is not None
    return is_callers and any(item.id == sdk.INSTRUCTIONS_ID for item in chat.items)


def schemas_of(tools: Sequence[llm.Tool | llm.Toolset]) -> Message:
    """The JSON Schema of each tool's arguments, by name."""
    described = llm.ToolContext(list(tools)).parse_function_tools("openai", strict=False)
    return {
        each["function"]["name"]: each["function"].get("parameters")
        for each in described
        if "function" in each
    }


def shapes_of(tools: Sequence[llm.Tool], tool_choice: Any, options: Mapping[str, Any]) -> Message:
    """The schemas that an answer must fit."""
    shapes: Message = {}
    if tool_choice and tool_choice not in ("auto", "none"):
        shapes["toolSchemas"] = schemas_of(tools)
    wanted = options.get("response_format") or (options.get("extra_kwargs") or {}).get("response_format")
    if wanted:
        stated = wanted if isinstance(wanted, dict) else llm.utils.to_openai_response_format(wanted)
        if stated.get("type") != "text":
            shapes["schema"] = stated.get("json_schema", {}).get("schema", {})
    return shapes


def prompt_of(chat: llm.ChatContext, tools: Sequence[llm.Tool], outcomes: Mapping[str, Message]) -> Message:
    """`outcomes` are by call id, since the chat holds only the repr of a result."""
    messages = []
    running = {
        item.call_id for item in chat.items if item.type == "function_call" and sdk.RUNNING in item.extra
    }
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
            ended = {} if item.call_id in running else {"outcome": outcome}
            messages.append(
                chat_message("tool_result", item.output, id=item.call_id, tool=item.name, **ended)
            )
    return {"messages": messages, "tools": list(llm.ToolContext(list(tools)).function_tools)}


def note_prompt(call: Call, chat: llm.ChatContext, tools: Sequence[llm.Tool]) -> None:
    call.post("llm.prompt", **prompt_of(chat, tools, {}))
