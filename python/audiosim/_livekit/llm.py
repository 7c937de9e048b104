"""The scenario's rules as an LLM plugin."""

from __future__ import annotations

import json
from typing import Any

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, APIConnectOptions, llm

from .._host.call import Call
from .._host.chat import ask_llm
from .._host.tools import Tools
from . import internals as sdk
from .chat import prompt_of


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
        **_options: Any,
    ) -> llm.LLMStream:
        stream = _Stream(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)
        stream.tool_choice = tool_choice or None
        return stream

    async def reply_to(self, stream: _Stream) -> list[llm.ChatChunk]:
        prompt = prompt_of(stream.chat_ctx, stream.tools, self._tools.outcomes)
        reply = await ask_llm(self._call, **prompt, toolChoice=stream.tool_choice)
        self._replies += 1
        deltas = [llm.ChoiceDelta(role="assistant", content=reply["text"])] if reply["text"] else []
        if tool := reply.get("call"):
            asked = llm.FunctionToolCall(
                name=tool["name"], arguments=json.dumps(tool["arguments"]), call_id=tool["id"]
            )
            deltas.append(llm.ChoiceDelta(role="assistant", tool_calls=[asked]))
        return [llm.ChatChunk(id=f"reply_{self._replies}", delta=delta) for delta in deltas]


class _Stream(sdk.LLMStream):
    tool_choice: Any = None

    async def run(self) -> None:
        for chunk in await sdk.LLM_OF_STREAM.of(self).reply_to(self):
            sdk.LLM_EVENTS.of(self).send_nowait(chunk)
