"""The call's voice activity detector as a VAD analyzer, with Pipecat's timing."""

from __future__ import annotations

from pipecat.audio.vad.vad_analyzer import VADAnalyzer, VADParams, VADState

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.link import Message, to_text
from . import internals as sdk


class SimulatedVAD(VADAnalyzer):
    """Follows `start_secs` and `stop_secs`. The other parameters belong to a model, and it has its own."""

    def __init__(self, call: Call, params: VADParams | None = None) -> None:
        super().__init__(params=params)
        self._call = call
        self._detector: int | None = None
        self._state = VADState.QUIET

    def num_frames_required(self) -> int:
        return 320

    def voice_confidence(self, buffer: bytes) -> float:
        return float(self._state == VADState.SPEAKING)

    def set_params(self, params: VADParams) -> None:
        """A module may call this before the pipeline has told it a sample rate."""
        sdk.VAD_PARAMS.set(self, params)
        self._state = VADState.QUIET
        if self._detector is not None:
            self._call.close(self._detector)
        self._detector = None

    async def analyze_audio(self, buffer: bytes) -> VADState:
        if self._detector is None:
            onset, silence = round(self.params.start_secs * RATE_HZ), round(self.params.stop_secs * RATE_HZ)
            self._detector = self._call.open(
                "vad.open", self._on_event, onset=onset, silence=silence, measures=False
            )
        audio = {"stream": self._detector, "pcm": to_text(buffer), "rateHz": self.sample_rate}
        # Speech cannot begin in digital silence, so that needs no round trip.
        if self._state == VADState.QUIET and buffer.count(0) == len(buffer):
            self._call.post("vad.push", **audio)
        else:
            await self._call.ask("vad.push", **audio)
        return self._state

    def _on_event(self, event: Message) -> None:
        self._state = VADState.SPEAKING if event["kind"] == "speech_started" else VADState.QUIET
