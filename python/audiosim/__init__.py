"""Puts a LiveKit Agents session or a Pipecat pipeline under test with audiosim.

audiosim puts this package on the interpreter's path. There is nothing to install.
"""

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

__all__ = [
    "Caller",
    "LiveKitParts",
    "LiveKitSetup",
    "PipecatParts",
    "PipecatSetup",
    "hold",
    "livekit_agent",
    "pipecat_agent",
]
