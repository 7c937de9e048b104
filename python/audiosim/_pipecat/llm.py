"""The scenario's rules as an LLM service."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any

from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    Frame,
    FunctionCallFromLLM,
    InterruptionFrame,
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
)
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import LLMService
from pipecat.services.settings import LLMSettings

from .._host.call import Call
from .._host.chat import ask_llm, chat_message
from .._host.link import Message
from .._host.tools import CANCELLED, Tools
from . import internals as sdk
from .branches import is_aside
from .chat import messages_of, offered_tools
from .flows import flows_of
from .tools import tool_names
from .versions import EAGER_CANCEL_FRAMES, LLMContextUserTurnFrame, is_speculation, turn_markers


@dataclass
class _Turn:
    id: str
    call_ids: list[str] = field(default_factory=list)
    answered: bool = False


class Turns(list[_Turn]):
    last_frame_id: int | None = None
    """LLMs in parallel each see the frame that begins a turn."""
    speculation: _Turn | None = None
    """Asked about on an eager end of turn. Unless it is withdrawn, Pipecat does not ask again."""


# The settings that hold a collection have their own way to be empty, and must not be None.
_COLLECTIONS = ("extra", "extensions")


class SimulatedLLM(LLMService[Any]):
    """Follows the caller's turns itself: in the context, a bot's own prompts look the same."""

    def __init__(self, call: Call, tools: Tools, turns: Turns | None = None) -> None:
        unset: dict[str, Any] = {
            each.name: None for each in fields(LLMSettings) if each.name not in _COLLECTIONS
        }
        super().__init__(settings=LLMSettings(**{**unset, "model": "audiosim"}))
        self._call = call
        self._tools = tools
        self._turns = Turns() if turns is None else turns
        self._speculations = 0
        self._bot_is_speaking = False

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, LLMContextFrame):
            await self.push_frame(LLMFullResponseStartFrame())
            try:
                await self._reply(frame)
            finally:
                await self.push_frame(LLMFullResponseEndFrame())
            return
        if isinstance(frame, LLMContextUserTurnFrame) and not is_aside(self):
            self.begin_turn(frame.id)
        elif isinstance(frame, BotStartedSpeakingFrame | BotStoppedSpeakingFrame):
            self._bot_is_speaking = isinstance(frame, BotStartedSpeakingFrame)
        elif isinstance(frame, InterruptionFrame) and self._bot_is_speaking and self._turns:
            # If no words follow, Pipecat asks the model to go on.
            self._turns[-1].answered = False
        await self.push_frame(frame, direction)

    async def push_frame(self, frame: Frame, direction: FrameDirection = FrameDirection.DOWNSTREAM) -> None:
        # Here, since the service itself withdraws a speculation that calls a tool.
        if isinstance(frame, EAGER_CANCEL_FRAMES):
            self._turns.speculation = None
        await super().push_frame(frame, direction)

    def begin_turn(self, frame_id: int) -> None:
        if frame_id != self._turns.last_frame_id:
            self._turns.last_frame_id = frame_id
            self._turns.append(self._turns.speculation or _Turn(str(len(self._turns))))
            self._turns.speculation = None

    async def _reply(self, frame: LLMContextFrame) -> None:
        if is_aside(self):
            await sdk.PUSH_LLM_TEXT.value(self, await self.run_inference(frame.context))
            return
        context, turns = frame.context, list(self._turns)
        if node := flows_of(self._call).node:
            self._call.note("step", name=node)
        if is_speculation(frame):
            self._speculations += 1
            turns = [_Turn(f"speculation {self._speculations}")]
            self._turns.speculation = turns[0]
        reply = await ask_llm(
            self._call,
            partial(sdk.PUSH_LLM_TEXT.value, self),
            messages=messages_of(context),
            turnMarkers=turn_markers(self),
            tools=offered_tools(context),
            # Only a handler for every function answers to no name.
            unlistedTools="any" if self.has_function("") else sorted(tool_names(self, context)),
            turns=[
                {"id": turn.id, "answered": turn.answered, "outcomes": [*map(self._outcome, turn.call_ids)]}
                for turn in turns
            ],
        )
        if "failure" in reply:
            await self.push_error(error_msg=reply["failure"])
            return
        tool = reply.get("call")
        if turn := next((turn for turn in turns if turn.id == reply.get("turn")), None):
            turn.answered = not tool or reply.get("run") != turn.id
        if not tool:
            return
        if not turn or turn.answered:
            self._turns.append(turn := _Turn(reply.get("run", tool["id"])))
        turn.call_ids.append(tool["id"])
        await self.run_function_calls(
            [FunctionCallFromLLM(tool["name"], tool["id"], tool["arguments"], context)]
        )

    async def run_inference(
        self,
        context: LLMContext,
        max_tokens: int | None = None,
        system_instruction: str | None = None,
        response_schema: dict[str, Any] | None = None,
    ) -> str | None:
        instructions = [chat_message("system", system_instruction)] if system_instruction else []
        shape = {} if response_schema is None else {"schema": response_schema}
        messages = [*instructions, *messages_of(context)]
        reply = await ask_llm(self._call, None, messages=messages, tools=[], isSide=True, **shape)
        return str(reply["text"])

    def _outcome(self, call_id: str) -> Message | str:
        outcome = self._tools.outcomes.get(call_id)
        return "cancelled" if outcome == CANCELLED else outcome or "running"
