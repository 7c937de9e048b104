"""The call's recogniser as an STT service."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncGenerator

from pipecat.frames.frames import Frame, InterimTranscriptionFrame, StartFrame, TranscriptionFrame
from pipecat.services.settings import STTSettings
from pipecat.services.stt_latency import DEEPGRAM_TTFS_P99
from pipecat.services.stt_service import SegmentedSTTService, STTService
from pipecat.transcriptions.language import Language
from pipecat.utils.time import time_now_iso8601

from .._host.call import Call
from .._host.link import Message, to_text
from . import internals as sdk
from . import versions

# Below this a scripted `end_of_turn` means that the caller will go on.
UNLIKELY = 0.5
# From the end of speech: the VAD's 200 ms, then smart turn's fallback.
MAX_DELAY_S = 3.2
# Deepgram declares 350 ms for a median of 250 ms.
_P99_MARGIN_S = 0.1
# A service that detects turns proposes the end of one when this much has passed since its last final.
_TURN_GAP_S = 0.3


class SimulatedSTT(STTService):
    """Streams. Its members are mangled, since it may share an object with a vendor's class and the bot's."""

    sends_interims = True

    def __init__(self, call: Call) -> None:
        # Pipecat waits this long for a final, so a generous figure would hide a late one.
        p99_s = max(DEEPGRAM_TTFS_P99, call.settings.get("sttLatency", 0) + _P99_MARGIN_S)
        super().__init__(settings=STTSettings(model="audiosim", language=None), ttfs_p99_latency=p99_s)
        self.__call = call
        self.__events: asyncio.Queue[Message] = asyncio.Queue()
        self.__stream = 0
        self.__receiving: asyncio.Task[None] | None = None
        self.__detects_turns = self.__is_in_turn = self.__has_predicted = False

    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        if versions.detects_turns(self):
            self.__detects_turns = True
            by = "a pause after the simulated STT's final"
            self.__call.note("replaced", what=f"turn detection of {type(self).__name__}", by=by)
        self.__connect()
        self.__receiving = self.create_task(self.__receive())
        await sdk.FIRE_EVENT.of(self)("on_connected")

    async def cleanup(self) -> None:
        await super().cleanup()  # type: ignore[no-untyped-call]
        self.__call.close(self.__stream)
        if self.__receiving:
            await self.cancel_task(self.__receiving)

    async def run_stt(self, audio: bytes) -> AsyncGenerator[Frame | None, None]:
        self.__call.post("stt.push", stream=self.__stream, pcm=to_text(audio), rateHz=self.sample_rate)
        if not self.sends_interims:
            await self.__call.ask("stt.flush", stream=self.__stream)
        yield None

    def __connect(self) -> None:
        self.__stream = self.__call.open("stt.open", self.__events.put_nowait)

    async def __receive(self) -> None:
        turn_ends_in_s = None
        while True:
            try:
                event = await asyncio.wait_for(self.__events.get(), turn_ends_in_s)
            except TimeoutError:
                turn_ends_in_s, self.__is_in_turn = None, False
                await versions.propose_turn_end(self)
                continue
            if event["kind"] == "disconnected":
                # Pipecat's WebSocket services report this and reconnect at once.
                self.__call.close(self.__stream)
                self.__connect()
                await self.push_error("the recogniser disconnected")
                continue
            if self.__detects_turns:
                if not self.__is_in_turn:
                    self.__is_in_turn = True
                    await versions.propose_turn_start(self)
                is_finished = event["kind"] == "final" and self.__call.end_of_turn >= UNLIKELY
                turn_ends_in_s = _TURN_GAP_S if is_finished else MAX_DELAY_S
            await self.__push(event)

    async def __push(self, event: Message) -> None:
        language = None
        with contextlib.suppress(ValueError):
            language = Language(event["language"])
        words = (event["text"], sdk.USER_ID.of(self), time_now_iso8601(), language)
        if self.__has_predicted and event["kind"] != "final":
            await self.push_frame(sdk.EAGER_CANCEL_FRAME.value())
        is_eager = "isEager" in event and versions.takes_eager_turns(self.__call)
        self.__has_predicted = is_eager and getattr(self, "eager_end_of_turn_enabled", True)
        if event["kind"] == "final":
            await self.push_frame(TranscriptionFrame(*words, finalized=True))
        elif self.__has_predicted:
            await self.push_frame(sdk.EAGER_FRAME.value(*words))
        elif self.sends_interims:
            await self.push_frame(InterimTranscriptionFrame(*words))


class SimulatedSegmentedSTT(SimulatedSTT, SegmentedSTTService):
    """Hears only what the VAD cut out, once the VAD has stopped."""

    sends_interims = False
    wants_wav_segments = False
