"""Writes a pipeline's frames to the call's trace, and the events that they amount to."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Callable
from typing import Any

from pipecat.frames import frames
from pipecat.metrics.metrics import TurnMetricsData
from pipecat.observers.base_observer import BaseObserver, FramePushed
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import LLMService
from pipecat.services.stt_service import STTService
from pipecat.services.tts_service import TTSService

from .._host.call import Call
from .branches import is_aside
from .chat import note_prompt
from .realtime import is_simulated_realtime
from .stt import SimulatedSTT
from .versions import FirstPushes, LLMContextUserTurnFrame, ReplyEnds, is_unusable

# On the wall clock a commit that waited for a final comes a moment after it.
_AT_ONCE_S = 0.015
# How long after a turn or a tool's result the bot still counts as thinking, if its model is not run.
_MODEL_DUE_S = 0.1

# Audio is recorded at the line. The others come many times a second, or only talk to a client.
_UNRECORDED = (
    frames.AudioRawFrame,
    frames.BotSpeakingFrame,
    frames.UserSpeakingFrame,
    frames.HeartbeatFrame,
    frames.MetricsFrame,
    frames.OutputTransportMessageFrame,
    frames.OutputTransportMessageUrgentFrame,
    frames.AggregatedTextProgressFrame,
)
# These reach the trace another way: from the tool router, or as what the recorder makes of an event.
_DERIVED = (
    frames.UserStartedSpeakingFrame,
    frames.UserStoppedSpeakingFrame,
    frames.InterimTranscriptionFrame,
    frames.TranscriptionFrame,
    frames.LLMTextFrame,
    frames.FunctionCallInProgressFrame,
    frames.FunctionCallResultFrame,
    frames.InputDTMFFrame,
    frames.ErrorFrame,
    frames.EndFrame,
)
# Sent both ways by the user aggregator, which does not mark the two as a pair.
_UNMARKED_PAIRS = (
    frames.VADUserStartedSpeakingFrame,
    frames.VADUserStoppedSpeakingFrame,
    frames.SpeechControlParamsFrame,
)
_OF_DIALOGUE = (
    LLMContextUserTurnFrame,
    frames.LLMContextFrame,
    frames.LLMFullResponseStartFrame,
    frames.LLMTextFrame,
    frames.LLMFullResponseEndFrame,
)
_INBOUND = (
    "Input",
    "User",
    "VAD",
    "STT",
    "Interruption",
    "LLMContextUser",
    "LLMContextFrame",
    "Start",
    "Cancel",
    "Speech",
)


class PipelineTrace(BaseObserver):
    def __init__(self, call: Call, detector_expects_more: Callable[[], bool]) -> None:
        self._first_pushes = FirstPushes()
        super().__init__(**self._first_pushes.observer_options)
        self._call = call
        self._detector_expects_more = detector_expects_more
        self.tools_running: Callable[[], int] = lambda: 0
        self._bot_speaking = False
        self._context: LLMContext | None = None
        self._open_replies = 0
        self._reply_ends = ReplyEnds(call, self._end_reply)
        self._model_due: asyncio.TimerHandle | None = None
        self._own_reply = ""
        self._last_final_at = self._vad_stopped_at = -math.inf
        self._judged_incomplete = False

    async def on_push_frame(self, data: FramePushed) -> None:
        frame = data.frame
        if isinstance(frame, frames.AudioRawFrame) or not self._first_pushes.has(data):
            return
        if isinstance(frame, _OF_DIALOGUE) and is_aside(data.source):
            return
        is_pair = frame.broadcast_sibling_id is not None or isinstance(frame, _UNMARKED_PAIRS)
        if is_pair and data.direction == FrameDirection.UPSTREAM:
            return
        if isinstance(frame, frames.InterruptionFrame) and self._bot_speaking:
            self._call.emit("agent_interrupted")
        elif not isinstance(frame, _UNRECORDED + _DERIVED):
            self._call.post("frame", frame=_recorded(frame))
        self._follow_caller(frame)
        # A realtime service opens a reply when it asks for one, and again when it comes.
        if isinstance(frame, frames.LLMFullResponseStartFrame) and is_simulated_realtime(data.source):
            self._open_replies = 0
        self._follow_bot(frame)
        self._reply_ends.follow(frame)
        if isinstance(frame, frames.ErrorFrame):
            self._call.report_if_users(frame.exception)
            # The simulated recogniser records its own.
            if not isinstance(frame.processor, SimulatedSTT):
                source = _source_of(frame.processor)
                is_lost = frame.fatal or is_unusable(frame.processor)
                self._call.emit("error", source=source, message=frame.error, recoverable=not is_lost)

    def on_played(self, frame: frames.Frame) -> None:
        """A reply is over once its end has followed its audio out."""
        if isinstance(frame, frames.LLMFullResponseEndFrame) and self._reply_ends.is_news(frame):
            self._call.loop.call_soon(self._end_reply)

    def update_state(self) -> None:
        is_busy = self._open_replies or self._model_due or self.tools_running()
        state = "speaking" if self._bot_speaking else "thinking" if is_busy else "listening"
        self._call.emit("agent_state_changed", to_state=state)

    def expect_model(self) -> None:
        def give_up() -> None:
            self._model_due = None
            self.update_state()

        self._cancel_model_due()
        self._model_due = self._call.loop.call_later(_MODEL_DUE_S, give_up)
        self.update_state()

    def _end_reply(self) -> None:
        self._open_replies = max(self._open_replies - 1, 0)
        self.update_state()

    def _cancel_model_due(self) -> None:
        if self._model_due:
            self._model_due.cancel()
        self._model_due = None

    def _follow_caller(self, frame: frames.Frame) -> None:
        call = self._call
        match frame:
            case frames.UserStartedSpeakingFrame():
                call.emit("user_state_changed", to_state="speaking")
            case frames.UserStoppedSpeakingFrame():
                call.emit("user_state_changed", to_state="listening")
            case frames.VADUserStartedSpeakingFrame():
                self._judged_incomplete = False
            case frames.VADUserStoppedSpeakingFrame():
                self._vad_stopped_at = time.monotonic()
            case frames.MetricsFrame():
                for metrics in frame.data:
                    if isinstance(metrics, TurnMetricsData):
                        self._judged_incomplete |= not metrics.is_complete
            case frames.TranscriptionFrame():
                self._last_final_at = time.monotonic()
                # The simulated recogniser records its own.
                if call.keeps_own("stt") and frame.text:
                    call.emit("transcript_final", role="user", transcript=frame.text)
            case frames.InterimTranscriptionFrame() if call.keeps_own("stt") and frame.text:
                call.emit("transcript_interim", role="user", transcript=frame.text)
            case LLMContextUserTurnFrame():
                call.emit("turn_committed", transcript=frame.text, reason=self._commit_reason())
                self._judged_incomplete = False
                if not call.ending:
                    self.expect_model()

    def _commit_reason(self) -> str:
        if self._call.ending:
            return "hangup"
        if (
            time.monotonic() - self._last_final_at <= _AT_ONCE_S
            and self._last_final_at > self._vad_stopped_at
        ):
            return "late_transcript"
        return "max_delay" if self._judged_incomplete or self._detector_expects_more() else "silence"

    def _follow_bot(self, frame: frames.Frame) -> None:
        call = self._call
        match frame:
            case frames.BotStartedSpeakingFrame() | frames.BotStoppedSpeakingFrame():
                self._bot_speaking = isinstance(frame, frames.BotStartedSpeakingFrame)
                # The end of the reply follows at once, if this was its last sentence.
                call.ask("settle").add_done_callback(lambda _: self.update_state())
            case frames.LLMContextFrame():
                self._context = frame.context
            case frames.LLMFullResponseStartFrame():
                if self._context and call.keeps_own("llm"):
                    note_prompt(call, self._context)
                self._open_replies += 1
                self._own_reply = ""
                self._cancel_model_due()
                self.update_state()
            case frames.InterruptionFrame():
                self._open_replies = 0
                self.update_state()
            # The scripted LLM records its own.
            case frames.LLMTextFrame() if call.keeps_own("llm"):
                self._own_reply += frame.text
            case frames.LLMFullResponseEndFrame() if self._own_reply:
                call.emit("llm_text", text=self._own_reply)
                self._own_reply = ""
            case frames.LLMContextAssistantTurnFrame():
                call.emit("transcript_final", role="agent", transcript=frame.text)


def _recorded(frame: frames.Frame) -> dict[str, Any]:
    """Pipecat's direction is along the pipeline. The trace's is towards the agent or the caller."""
    name = type(frame).__name__
    fields: dict[str, Any] = {
        "frame_type": name,
        "direction": "inbound" if name.startswith(_INBOUND) else "outbound",
    }
    if isinstance(text := getattr(frame, "text", None), str):
        fields["text"] = text
    if isinstance(tool := getattr(frame, "function_name", None), str):
        fields["tool_name"] = tool
    return fields


def _source_of(processor: object) -> str:
    kinds = {"stt": STTService, "llm": LLMService, "tts": TTSService}
    return next((name for name, kind in kinds.items() if isinstance(processor, kind)), "pipeline")
