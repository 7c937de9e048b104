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
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import LLMService
from pipecat.services.settings import LLMSettings

from .._host.call import Call
from .._host.errors import ConfigError
from .._host.link import Message
from .._host.tools import CANCELLED, Tools, require_tool
from .prompt import messages_of
from .tools import tool_names


@dataclass
class _Turn:
    heard: str | None = None
    """Read from the context when it is first asked about, since a processor may have rewritten it."""
    call_ids: list[str] = field(default_factory=list)
    answered: bool = False


class SimulatedLLM(LLMService[Any]):
    """Follows the caller's turns itself: in the context, a bot's own prompts look the same."""

    def __init__(self, call: Call, tools: Tools) -> None:
        unset: dict[str, Any] = {each.name: None for each in fields(LLMSettings) if each.name != "extra"}
        super().__init__(settings=LLMSettings(**{**unset, "model": "audiosim"}))
        self._call = call
        self._tools = tools
        self._turns: list[_Turn] = []
        self._calls = 0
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
            self.begin_turn()
        elif isinstance(frame, BotStartedSpeakingFrame | BotStoppedSpeakingFrame):
            self._bot_is_speaking = isinstance(frame, BotStartedSpeakingFrame)
        elif isinstance(frame, InterruptionFrame) and self._bot_is_speaking and self._turns:
            # If no words follow, Pipecat asks the model to go on.
            self._turns[-1].answered = False
        await self.push_frame(frame, direction)

    def begin_turn(self) -> None:
        self._turns.append(_Turn())

    async def _reply(self, frame: LLMContextFrame) -> None:
        turn = _Turn() if frame.speculation else self._pending_turn()
        if turn is None:
            reply = await self._call.ask("llm.greet")
        else:
            turn.heard = turn.heard or _last_user_text(frame.context)
            outcomes = [outcome for outcome in self._outcomes(turn) if outcome != CANCELLED]
            if None in outcomes:
                return
            reply = await self._call.ask("llm.respond", heard=turn.heard, outcomes=outcomes)
            turn.answered = "call" not in reply
        if reply["text"]:
            await self.push_frame(LLMTextFrame(reply["text"]))
        if turn and (tool := reply.get("call")):
            await self._call_tool(turn, tool, frame.context)

    def _pending_turn(self) -> _Turn | None:
        """None when the bot asks for a reply of its own accord. A slow tool may answer a turn late."""
        for turn in reversed(self._turns):
            outcomes = self._outcomes(turn)
            has_news = bool(outcomes) and None not in outcomes and CANCELLED not in outcomes
            if not turn.answered and (turn is self._turns[-1] or has_news):
                return turn
        return None

    def _outcomes(self, turn: _Turn) -> list[Message | None]:
        return [self._tools.outcomes.get(call_id) for call_id in turn.call_ids]

    async def _call_tool(self, turn: _Turn, tool: Message, context: LLMContext) -> None:
        try:
            if not self.has_function(tool["name"]):
                require_tool(tool["name"], tool_names(self, context))
        except ConfigError as error:
            self._call.fail(error)
        self._calls += 1
        turn.call_ids.append(f"call_{self._calls}")
        await self.run_function_calls(
            [FunctionCallFromLLM(tool["name"], turn.call_ids[-1], tool["arguments"], context)]
        )


def _last_user_text(context: LLMContext) -> str:
    return next((text for role, text in reversed(messages_of(context)) if role == "user"), "")
