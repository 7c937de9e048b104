"""Tests how a voice agent hears: runs scenarios from Python, and builds the agent of an `agent.module`."""

from ._api import (
    Caller,
    LiveKitParts,
    LiveKitSetup,
    PipecatParts,
    PipecatSetup,
    hold,
    livekit_agent,
    pipecat_agent,
)
from ._host.errors import AudiosimError
from ._runner.results import CaseResult, CheckResult, ToolCall, TurnResult
from ._runner.scenarios import run_scenario
from ._version import VERSION

__version__ = VERSION

__all__ = [
    "AudiosimError",
    "Caller",
    "CaseResult",
    "CheckResult",
    "LiveKitParts",
    "LiveKitSetup",
    "PipecatParts",
    "PipecatSetup",
    "ToolCall",
    "TurnResult",
    "hold",
    "livekit_agent",
    "pipecat_agent",
    "run_scenario",
]
