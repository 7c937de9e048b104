"""The scenario's rules as an LLM plugin. A reply depends on the chat alone, since the SDK may ask twice."""

from __future__ import annotations

import json
from typing import Any

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, APIConnectOptions, llm

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.link import Message
from .._host.tools import Tools, require_tool
from .prompt import note_prompt


class LLM(llm.LLM[Any]):
    def __init__(self, call: Call, tools: Tools) -> None:
        super().__init__()
        self._call = call
        self._tools = tools
        # The caller's message that each tool call was made for. A slow tool may answer after the next one.
        self._turn_of_call: dict[str, str] = {}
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
        stream.may_call_tools = tool_choice != "none"
        return stream

    async def reply_to(self, stream: _Stream) -> list[llm.ChatChunk]:
        note_prompt(self._call, stream.chat_ctx, stream.tools)
        turn, outcomes = self._pending_turn(stream.chat_ctx.items)
        if turn:
            reply = await self._call.ask("llm.respond", heard=turn.text_content or "", outcomes=outcomes)
        else:
            reply = await self._call.ask("llm.greet")
        self._replies += 1
        deltas = [llm.ChoiceDelta(role="assistant", content=reply["text"])] if reply["text"] else []
        if turn and (tool := reply.get("call")) and stream.may_call_tools:
            try:
                require_tool(tool["name"], llm.ToolContext(stream.tools).function_tools)
            except ConfigError as error:
                self._call.fail(error)
            call_id = f"call_{self._replies}"
            self._turn_of_call[call_id] = turn.id
            asked = llm.FunctionToolCall(
                name=tool["name"], arguments=json.dumps(tool["arguments"]), call_id=call_id
            )
            deltas.append(llm.ChoiceDelta(role="assistant", tool_calls=[asked]))
        return [llm.ChatChunk(id=f"reply_{self._replies}", delta=delta) for delta in deltas]

    def _pending_turn(self, items: list[llm.ChatItem]) -> tuple[llm.ChatMessage | None, list[Message]]:
        """None when the agent asks for a reply of its own accord: no turn is waiting for an answer."""
        turn: llm.ChatMessage | None = None
        outcomes: list[Message] = []
        answered = False
        for item in items:
            if item.type == "message" and item.role == "user":
                turn, outcomes, answered = item, [], False
            # Context that the agent inserts for the model was never spoken, and answers nothing.
            elif item.type == "message" and "started_speaking_at" in item.metrics:
                answered = True
            elif (
                item.type == "function_call_output"
                and turn
                and self._turn_of_call.get(item.call_id) == turn.id
            ):
                outcomes.append(self._outcome_of(item))
                answered = False
        return (None, []) if answered else (turn, outcomes)

    def _outcome_of(self, output: llm.FunctionCallOutput) -> Message:
        """The chat holds only the repr of a result."""
        if output.is_error:
            return {"error": output.output}
        return self._tools.outcomes.get(output.call_id) or {"result": output.output or None}


class _Stream(llm.LLMStream):
    _llm: LLM
    may_call_tools = True

    async def _run(self) -> None:
        for chunk in await self._llm.reply_to(self):
            self._event_ch.send_nowait(chunk)
