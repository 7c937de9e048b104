"""The call's recogniser as a streaming STT service."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncGenerator

from pipecat.frames.frames import Frame, InterimTranscriptionFrame, StartFrame, TranscriptionFrame
from pipecat.services.settings import STTSettings
from pipecat.services.stt_latency import DEFAULT_TTFS_P99
from pipecat.services.stt_service import STTService
from pipecat.transcriptions.language import Language
from pipecat.utils.time import time_now_iso8601

from .._host.call import Call
from .._host.link import Message, to_text
from . import internals as sdk


class SimulatedSTT(STTService):
    def __init__(self, call: Call) -> None:
        super().__init__(
            settings=STTSettings(model="audiosim", language=None), ttfs_p99_latency=DEFAULT_TTFS_P99
        )
        self._call = call
        self._events: asyncio.Queue[Message] = asyncio.Queue()
        self._connection = 0
        self._receiving: asyncio.Task[None] | None = None

    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        self._connect()
        self._receiving = self.create_task(self._receive())

    async def cleanup(self) -> None:
        await super().cleanup()  # type: ignore[no-untyped-call]
        self._call.close(self._connection)
        if self._receiving:
            await self.cancel_task(self._receiving)

    async def run_stt(self, audio: bytes) -> AsyncGenerator[Frame | None, None]:
        self._call.post("stt.push", stream=self._connection, pcm=to_text(audio), rateHz=self.sample_rate)
        yield None

    def _connect(self) -> None:
        self._connection = self._call.open("stt.open", self._events.put_nowait)

    async def _receive(self) -> None:
        while True:
            event = await self._events.get()
            if event["kind"] == "disconnected":
                # Pipecat's WebSocket services report this and reconnect at once.
                self._call.close(self._connection)
                self._connect()
                await self.push_error("the recogniser disconnected")
                continue
            language = None
            with contextlib.suppress(ValueError):
                language = Language(event["language"])
            words = (event["text"], sdk.USER_ID.of(self), time_now_iso8601(), language)
            is_final = event["kind"] == "final"
            await self.push_frame(
                TranscriptionFrame(*words, finalized=True) if is_final else InterimTranscriptionFrame(*words)
            )
