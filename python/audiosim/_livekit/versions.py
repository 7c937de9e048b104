"""What differs between releases of livekit-agents. Each is found by feature, and guarded in `internals`."""

from __future__ import annotations

import inspect
from typing import Any

from livekit import rtc
from livekit.agents import AgentSession, inference, tts

from .._host.errors import ConfigError
from .._host.versions import version_of
from . import internals as sdk

_TIMER_SLACK_S = 0.02

# Each is a tuple for `isinstance`, and empty in a release without the class.
AUDIO_DETECTORS: tuple[Any, ...] = sdk.AUDIO_DETECTOR.if_present()
TOOL_RESULTS: tuple[Any, ...] = sdk.TOOL_RESULT.if_present()
DUPLEX_MODELS: tuple[Any, ...] = sdk.DUPLEX_MODEL.if_present()

# Options of `AgentSession.start` that are for LiveKit Cloud. Neither changes what the caller hears.
WITHOUT_CLOUD = {
    name: False
    for name in ("record", "session_host")
    if name in inspect.signature(AgentSession.start).parameters
}


def local_detector() -> Any:
    if not AUDIO_DETECTORS:
        raise ConfigError(
            f"endpointing.turn_detector: own needs a detector on the session, since livekit-agents "
            f"{version_of(sdk.SDK.package)} has none built in. Set it to none or scripted."
        )
    return inference.TurnDetector(version="v1-mini")


def emit_whole(emitter: tts.AudioEmitter, frame: rtc.AudioFrame) -> None:
    if sdk.PUSH_FRAME.is_present:
        emitter.push_frame(frame)
    else:
        # The emitter cuts bytes into frames, and would hold the last part back until more came.
        emitter.push(frame.data.tobytes())
        emitter.flush()


def transcription_delay_of(turn: Any) -> float | None:
    delay_s: float | None = sdk.TRANSCRIPTION_DELAY.of(
        sdk.TURN_METRICS.of(turn) if sdk.TURN_METRICS.is_present else turn
    )
    return delay_s


def waited_for_more(turn: Any, max_delay_s: float) -> bool:
    """Where a release hides a detector's predictions, only the wait shows that it expected more."""
    if sdk.ON_EOT_PREDICTION.is_present:
        return False
    waited_s = sdk.END_OF_TURN_DELAY.of(turn) or 0
    return waited_s >= max_delay_s - _TIMER_SLACK_S and (transcription_delay_of(turn) or 0) < max_delay_s
