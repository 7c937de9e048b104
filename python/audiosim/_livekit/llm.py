"""The scenario's rules as an LLM plugin."""

from __future__ import annotations

import json
from contextvars import ContextVar
from typing import Any

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, Agent, APIConnectionError, APIConnectOptions, llm

from .._host.call import Call
from .._host.chat import ask_llm
from .._host.link import Message
from .._host.tools import Tools
from . import internals as sdk
from .chat import is_conversation, prompt_of, shapes_of

_in_llm_node = ContextVar("audiosim_in_llm_node", default=False)


def mark_replies(call: Call, agent: Agent) -> None:
    """The SDK runs `llm_node` in a task of its own, so whatever asks the LLM outside it is not a reply."""
    node = agent.llm_node

    def llm_node(*args: Any, **options: Any) -> Any:
        _in_llm_node.set(True)
        return node(*args, **options)

    call.patch(agent, "llm_node", llm_node)


class LLM(llm.LLM[Any]):
    def __init__(self, call: Call, tools: Tools) -> None:
        super().__init__()
        self._call = call
        self._tools = tools
        self._replies = 0

    def chat(
        self,
        *,
        chat_ctx: llm.ChatContext,
        tools: list[llm.Tool] | None = None,
        conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS,
        tool_choice: Any = None,
        **options: Any,
    ) -> llm.LLMStream:
        stream = _Stream(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)
        stream.options = {
            "toolChoice": tool_choice or None,
            "isSide": not _in_llm_node.get() and not is_conversation(chat_ctx),
            **shapes_of(tools or [], tool_choice, options),
        }
        return stream

    async def reply_to(self, stream: _Stream) -> None:
        self._replies += 1
        reply_id = f"reply_{self._replies}"

        async def send(content: str | None = None, *calls: llm.FunctionToolCall) -> None:
            delta = llm.ChoiceDelta(role="assistant", content=content, tool_calls=list(calls))
            sdk.LLM_EVENTS.of(stream).send_nowait(llm.ChatChunk(id=reply_id, delta=delta))

        prompt = prompt_of(stream.chat_ctx, stream.tools, self._tools.outcomes)
        reply = await ask_llm(self._call, send, **prompt, **stream.options)
        if "failure" in reply:
            # As the SDK's plugins have it: once words are out, a second try would repeat them.
            raise APIConnectionError(reply["failure"], retryable=not reply["text"])
        if tool := reply.get("call"):
            arguments = json.dumps(tool["arguments"])
            await send(None, llm.FunctionToolCall(name=tool["name"], arguments=arguments, call_id=tool["id"]))


class _Stream(sdk.LLMStream):
    options: Message

    async def run(self) -> None:
        await sdk.LLM_OF_STREAM.of(self).reply_to(self)
