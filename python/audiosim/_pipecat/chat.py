"""What the bot hands its LLM, as plain messages."""

from __future__ import annotations

from typing import Any

from pipecat.processors.aggregators.llm_context import LLMContext

from .._host.call import Call
from .._host.chat import chat_message
from .._host.data import plain
from .._host.link import Message


def messages_of(context: LLMContext) -> list[Message]:
    messages = []
    names: dict[str, str] = {}
    standard: list[Any] = [message for message in context.messages if isinstance(message, dict)]
    for message in standard:
        content = message.get("content") or ""
        text = content if isinstance(content, str) else " ".join(part.get("text", "") for part in content)
        if message.get("role") == "tool":
            call_id = message.get("tool_call_id")
            messages.append(chat_message("tool_result", text, id=call_id, tool=names.get(call_id, "")))
        elif text:
            messages.append(chat_message(message.get("role", "system"), text))
        for call in message.get("tool_calls") or ():
            name = names[call["id"]] = call["function"]["name"]
            messages.append(
                chat_message("tool_call", str(call["function"]["arguments"]), id=call["id"], tool=name)
            )
    return messages


def offered_tools(context: LLMContext) -> list[str]:
    return [schema.name for schema in getattr(context.tools, "standard_tools", ())]


def note_tool_schemas(call: Call, context: LLMContext) -> None:
    schemas = {
        tool.name: {"type": "object", "properties": tool.properties, "required": tool.required}
        for tool in getattr(context.tools, "standard_tools", ())
    }
    call.note("tool_schemas", schemas=plain(schemas))


def note_prompt(call: Call, context: LLMContext) -> None:
    call.post("llm.prompt", messages=messages_of(context), tools=offered_tools(context))
