"""Writes what the session does to the call's trace."""

from __future__ import annotations

import math
import time
from typing import Any

from livekit import agents
from livekit.agents import llm

from .._host.call import Call
from . import internals as sdk
from .models import Models
from .versions import transcription_delay_of, waited_for_more

# On the wall clock a commit that waited for a final comes a moment after it.
_AT_ONCE_S = 0.015


class SessionTrace:
    def __init__(self, call: Call, session: agents.AgentSession[Any], models: Models) -> None:
        self._models = models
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
        end_turn = sdk.ON_END_OF_TURN.of(activity)

        def on_end_of_turn(turn: Any) -> bool:
            reason = self._reason_for(turn, activity)
            committed: bool = end_turn(turn)
            transcript = sdk.TURN_TRANSCRIPT.of(turn)
            if committed and transcript and not self._is_realtime():
                self._call.emit("turn_committed", transcript=transcript, reason=reason)
            self._expects_more = False
            return committed

        sdk.ON_END_OF_TURN.patch(self._call, activity, on_end_of_turn)
        if sdk.ON_EOT_PREDICTION.is_present:
            self._follow_predictions(activity)

    def _follow_predictions(self, activity: Any) -> None:
        predicted = sdk.ON_EOT_PREDICTION.of(activity)

        def on_eot_prediction(prediction: Any) -> None:
            self._expects_more = prediction.probability < prediction.threshold
            predicted(prediction)

        sdk.ON_EOT_PREDICTION.patch(self._call, activity, on_eot_prediction)

    def _reason_for(self, turn: Any, activity: Any) -> str:
        if sdk.CLOSING.of(self._session):
            return "hangup"
        if sdk.TURN_DETECTION.of(activity) == "manual":
            return "unknown"
        self._expects_more |= waited_for_more(turn, sdk.ENDPOINTING.of(activity)["max_delay"])
        delay_s = sdk.ENDPOINTING.of(activity)["max_delay" if self._expects_more else "min_delay"]
        final_took_s = transcription_delay_of(turn)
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
        if self._models.is_simulated_stt(event.source):
            return
        cause = getattr(event.error, "error", event.error)
        source = getattr(event.error, "type", "session").removesuffix("_error")
        message, recoverable = (
            str(getattr(cause, "message", cause)),
            getattr(event.error, "recoverable", True),
        )
        self._call.emit("error", source=source, message=message, recoverable=recoverable)

    def _is_realtime(self) -> bool:
        activity = sdk.ACTIVITY.of(self._session)
        return activity is not None and isinstance(sdk.ACTIVITY_LLM.of(activity), llm.RealtimeModel)
