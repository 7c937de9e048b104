"""The line as a Pipecat transport."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    StartFrame,
)
from pipecat.processors.frame_processor import FrameDirection
from pipecat.transports.base_input import BaseInputTransport
from pipecat.transports.base_output import BaseOutputTransport
from pipecat.transports.base_transport import BaseTransport, TransportParams

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.link import to_text
from . import internals as sdk

# How far the output runs ahead of the caller's ear, so that a late chunk leaves no gap.
_LEAD_S = {"virtual": 0.02, "wall": 0.06}
CLIENT = "caller"


class LineTransport(BaseTransport):
    """Fires `on_client_connected` and `on_client_disconnected`, as Pipecat's own transports do."""

    def __init__(self, call: Call) -> None:
        super().__init__(name="audiosim")
        self.params = TransportParams(
            audio_in_enabled=True,
            audio_out_enabled=True,
            audio_out_sample_rate=RATE_HZ,
            audio_out_end_silence_secs=0,
        )
        """Set a filter or a mixer here before the pipeline starts."""
        self._input = LineInput(call, self.params)
        self._output = LineOutput(call, self.params)
        sdk.REGISTER_EVENT.of(self)("on_client_connected")
        sdk.REGISTER_EVENT.of(self)("on_client_disconnected")

    def input(self) -> LineInput:
        return self._input

    def output(self) -> LineOutput:
        return self._output

    async def fire(self, event: str) -> None:
        await sdk.FIRE_EVENT.of(self)(event, CLIENT)

    def get_client_id(self, client: object) -> str:
        return CLIENT


class LineInput(BaseInputTransport):
    def __init__(self, call: Call, params: TransportParams) -> None:
        super().__init__(params)
        self._call = call

    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        self._call.post("listen", rateHz=self.sample_rate)
        await self.set_transport_ready(frame)

    async def push_pcm(self, pcm: bytes, rate_hz: int) -> None:
        await self.push_audio_frame(InputAudioRawFrame(audio=pcm, sample_rate=rate_hz, num_channels=1))


class LineOutput(BaseOutputTransport):
    """Takes audio no faster than it plays, since Pipecat times the bot's speech by that."""

    def __init__(self, call: Call, params: TransportParams) -> None:
        super().__init__(params)
        self._call = call
        self._lead_s = _LEAD_S[call.settings["clock"]]
        self._plays_until = 0.0
        self.on_played: Callable[[Frame], None] = lambda _frame: None
        """Gets each frame once the audio before it has gone out."""

    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, InterruptionFrame) and self._plays_until > time.monotonic():
            self._plays_until = 0
            self._call.send("clear")

    async def push_frame(self, frame: Frame, direction: FrameDirection = FrameDirection.DOWNSTREAM) -> None:
        self.on_played(frame)
        await super().push_frame(frame, direction)

    async def write_audio_frame(self, frame: OutputAudioRawFrame) -> bool:
        self._call.send("audio", pcm=to_text(frame.audio), rateHz=frame.sample_rate)
        now = time.monotonic()
        self._plays_until = max(self._plays_until, now) + len(frame.audio) / 2 / frame.sample_rate
        await asyncio.sleep(self._plays_until - self._lead_s - now)
        return True

    async def play_out(self) -> None:
        await asyncio.sleep(self._plays_until + self._lead_s - time.monotonic())
