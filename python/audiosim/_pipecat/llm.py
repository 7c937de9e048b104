"""The scenario's rules as an LLM service."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any

from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    Frame,
    FunctionCallFromLLM,
    InterruptionFrame,
    LLMContextFrame,
    LLMContextUserTurnFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
)
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import LLMService
from pipecat.services.settings import LLMSettings

from .._host.call import Call
from .._host.chat import ask_llm
from .._host.link import Message
from .._host.tools import CANCELLED, Tools
from .chat import messages_of, offered_tools
from .tools import tool_names


@dataclass
class _Turn:
    id: str
    call_ids: list[str] = field(default_factory=list)
    answered: bool = False


class Turns(list[_Turn]):
    last_frame_id: int | None = None
    """LLMs in parallel each see the frame that begins a turn."""


class SimulatedLLM(LLMService[Any]):
    """Follows the caller's turns itself: in the context, a bot's own prompts look the same."""

    def __init__(self, call: Call, tools: Tools, turns: Turns | None = None) -> None:
        unset: dict[str, Any] = {each.name: None for each in fields(LLMSettings) if each.name != "extra"}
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
        if isinstance(frame, LLMContextUserTurnFrame):
            self.begin_turn(frame.id)
        elif isinstance(frame, BotStartedSpeakingFrame | BotStoppedSpeakingFrame):
            self._bot_is_speaking = isinstance(frame, BotStartedSpeakingFrame)
        elif isinstance(frame, InterruptionFrame) and self._bot_is_speaking and self._turns:
            # If no words follow, Pipecat asks the model to go on.
            self._turns[-1].answered = False
        await self.push_frame(frame, direction)

    def begin_turn(self, frame_id: int) -> None:
        if frame_id != self._turns.last_frame_id:
            self._turns.last_frame_id = frame_id
            self._turns.append(_Turn(str(len(self._turns))))

    async def _reply(self, frame: LLMContextFrame) -> None:
        context, turns = frame.context, list(self._turns)
        if frame.speculation:
            self._speculations += 1
            turns = [_Turn(f"speculation {self._speculations}")]
        reply = await ask_llm(
            self._call,
            messages=messages_of(context),
            tools=offered_tools(context),
            # Only a handler for every function answers to no name.
            unlistedTools="any" if self.has_function("") else sorted(tool_names(self, context)),
            turns=[
                {"id": turn.id, "answered": turn.answered, "outcomes": [*map(self._outcome, turn.call_ids)]}
                for turn in turns
            ],
        )
        turn = next((turn for turn in turns if turn.id == reply.get("turn")), None)
        if turn:
            turn.answered = "call" not in reply
        if reply["text"]:
            await self.push_frame(LLMTextFrame(reply["text"]))
        if turn and (tool := reply.get("call")):
            turn.call_ids.append(tool["id"])
            await self.run_function_calls(
                [FunctionCallFromLLM(tool["name"], tool["id"], tool["arguments"], context)]
            )

    def _outcome(self, call_id: str) -> Message | str:
        outcome = self._tools.outcomes.get(call_id)
        return "cancelled" if outcome == CANCELLED else outcome or "running"
