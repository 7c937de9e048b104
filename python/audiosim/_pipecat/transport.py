"""The line as a Pipecat transport."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable

from pipecat.audio.dtmf.types import KeypadEntry
from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InputDTMFFrame,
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
_ARRIVALS = ("on_first_participant_joined", "on_participant_joined")
_EVENTS = (*_ARRIVALS, "on_participant_left", "on_client_connected", "on_client_disconnected")


class LineTransport(BaseTransport):
    """Fires the events for a client that every transport has, and Daily's for a participant."""

    has_rtvi_client = True

    def __init__(
        self, call: Call, params: TransportParams | None = None, events: Iterable[str] = _EVENTS
    ) -> None:
        super().__init__(name="audiosim")
        self.params = params or TransportParams(
            audio_in_enabled=True,
            audio_out_enabled=True,
            audio_out_sample_rate=RATE_HZ,
            audio_out_end_silence_secs=0,
        )
        """Set a filter or a mixer here before the pipeline starts."""
        self.client: object = CLIENT
        self.participant: object = {"id": CLIENT, "info": {"userName": "Caller", "isLocal": False}}
        self.line_in = LineInput(call, self.params)
        self.line_out = LineOutput(call, self.params)
        for event in events:
            sdk.REGISTER_EVENT.of(self)(event)

    def input(self) -> LineInput:
        return self.line_in

    def output(self) -> LineOutput:
        return self.line_out

    async def fire(self, event: str, *arguments: object) -> None:
        await sdk.FIRE_EVENT.of(self)(event, *arguments)

    async def connect_caller(self) -> None:
        for event in _ARRIVALS:
            await self.fire(event, self.participant)
        await self.fire("on_client_connected", self.client)

    async def disconnect_caller(self) -> None:
        await self.fire("on_participant_left", self.participant, "leftCall")
        await self.fire("on_client_disconnected", self.client)

    async def press_key(self, digit: str) -> None:
        # Pipecat has no names for the keys A to D.
        with contextlib.suppress(ValueError):
            await self.line_in.push_frame(InputDTMFFrame(KeypadEntry(digit)))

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
        if frame.transport_destination:
            # A custom track, which the caller does not hear.
            await asyncio.sleep(len(frame.audio) / 2 / frame.sample_rate)
            return True
        self._call.send("audio", pcm=to_text(frame.audio), rateHz=frame.sample_rate)
        now = time.monotonic()
        self._plays_until = max(self._plays_until, now) + len(frame.audio) / 2 / frame.sample_rate
        await asyncio.sleep(self._plays_until - self._lead_s - now)
        return True

    async def play_out(self) -> None:
        await asyncio.sleep(self._plays_until + self._lead_s - time.monotonic())
