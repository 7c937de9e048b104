"""Reads what the bot hands its LLM."""

from __future__ import annotations

from typing import Any

from pipecat.processors.aggregators.llm_context import LLMContext

from .._host.call import Call


def messages_of(context: LLMContext) -> list[tuple[str, str]]:
    """Each as its role and its text."""
    messages = []
    names: dict[str, str] = {}
    standard: list[Any] = [message for message in context.messages if isinstance(message, dict)]
    for message in standard:
        content = message.get("content") or ""
        text = content if isinstance(content, str) else " ".join(part.get("text", "") for part in content)
        if message.get("role") == "tool":
            messages.append(("tool_result", f"{names.get(message.get('tool_call_id'), '')} {text}"))
        elif text:
            messages.append((message.get("role", "system"), text))
        for call in message.get("tool_calls") or ():
            names[call["id"]] = call["function"]["name"]
            messages.append(("tool_call", f"{names[call['id']]} {call['function']['arguments']}"))
    return messages


def offered_tools(context: LLMContext) -> list[str]:
    return [schema.name for schema in getattr(context.tools, "standard_tools", ())]


def note_prompt(call: Call, context: LLMContext) -> None:
    call.note_prompt(messages_of(context), offered_tools(context))
