"""Writes what the session does to the call's trace."""

from __future__ import annotations

import math
import time
from typing import Any

from livekit import agents
from livekit.agents import llm

from .._host.call import Call
from .._host.errors import require_members
from .stt import STT

# On the wall clock a commit that waited for a final comes a moment after it.
_AT_ONCE_S = 0.015


class SessionTrace:
    def __init__(self, call: Call, session: agents.AgentSession[Any]) -> None:
        self._call = call
        self._session = session
        self._user_speaking = False
        self._last_final_at = -math.inf
        self._expects_more = False
        session.on("agent_state_changed", self._on_agent_state)
        session.on("user_state_changed", self._on_user_state)
        session.on("user_input_transcribed", self._on_transcript)
        session.on("conversation_item_added", self._on_item)
        session.on("error", self._on_error)

    def attach(self, activity: Any) -> None:
        require_members("livekit-agents", activity, "on_end_of_turn", "on_eot_prediction", "endpointing_opts")
        end_turn, predicted = activity.on_end_of_turn, activity.on_eot_prediction

        def on_end_of_turn(turn: Any) -> bool:
            reason = self._reason_for(turn, activity)
            committed: bool = end_turn(turn)
            if committed and turn.new_transcript and not self._is_realtime():
                self._call.emit("turn_committed", transcript=turn.new_transcript, reason=reason)
            self._expects_more = False
            return committed

        def on_eot_prediction(prediction: Any) -> None:
            self._expects_more = prediction.probability < prediction.threshold
            predicted(prediction)

        activity.on_end_of_turn = on_end_of_turn
        activity.on_eot_prediction = on_eot_prediction

    def _reason_for(self, turn: Any, activity: Any) -> str:
        if self._session._closing:
            return "hangup"
        if activity._turn_detection == "manual":
            return "unknown"
        delay_s = activity.endpointing_opts["max_delay" if self._expects_more else "min_delay"]
        final_took_s = turn.metrics.transcription_delay
        final_was_late = final_took_s is None or final_took_s > delay_s
        if final_was_late and time.monotonic() - self._last_final_at <= _AT_ONCE_S:
            return "late_transcript"
        return "max_delay" if self._expects_more else "silence"

    def _on_agent_state(self, event: agents.AgentStateChangedEvent) -> None:
        state = "listening" if event.new_state == "idle" else event.new_state
        self._call.emit("agent_state_changed", to_state=state)

    def _on_user_state(self, event: agents.UserStateChangedEvent) -> None:
        """The SDK's third state, `away`, is listening for longer."""
        speaking = event.new_state == "speaking"
        if speaking == self._user_speaking:
            return
        self._user_speaking = speaking
        if speaking:
            self._expects_more = False
        self._call.emit("user_state_changed", to_state="speaking" if speaking else "listening")

    def _on_transcript(self, event: agents.UserInputTranscribedEvent) -> None:
        if event.is_final:
            self._last_final_at = time.monotonic()
        # The simulated recogniser records its own.
        if event.transcript and (self._call.keeps_own("stt") or self._is_realtime()):
            name = "transcript_final" if event.is_final else "transcript_interim"
            self._call.emit(name, role="user", transcript=event.transcript)

    def _on_item(self, event: agents.ConversationItemAddedEvent) -> None:
        item = event.item
        if not isinstance(item, llm.ChatMessage) or not item.text_content:
            return
        if item.role == "assistant":
            self._call.emit("transcript_final", role="agent", transcript=item.text_content)
        # A realtime model ends turns on its own side, and shows only the result.
        elif item.role == "user" and self._is_realtime():
            self._call.emit("turn_committed", transcript=item.text_content, reason="unknown")

    def _on_error(self, event: agents.ErrorEvent) -> None:
        # The simulated recogniser records its own.
        if isinstance(event.source, STT):
            return
        cause = getattr(event.error, "error", event.error)
        source = getattr(event.error, "type", "session").removesuffix("_error")
        self._call.emit("error", source=source, message=str(getattr(cause, "message", cause)))

    def _is_realtime(self) -> bool:
        activity = self._session._activity
        return activity is not None and isinstance(activity.llm, llm.RealtimeModel)
