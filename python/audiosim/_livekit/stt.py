"""The call's recogniser as a streaming STT plugin."""

from __future__ import annotations

import asyncio
from typing import Any

from livekit import rtc
from livekit.agents import (
    DEFAULT_API_CONNECT_OPTIONS,
    NOT_GIVEN,
    APIConnectionError,
    APIConnectOptions,
    LanguageCode,
    NotGivenOr,
    stt,
    utils,
)

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.link import Message
from . import internals as sdk
from .audio import mono_text


def _speech_event(transcript: Message, offset_s: float) -> stt.SpeechEvent:
    types = stt.SpeechEventType
    words = stt.SpeechData(
        language=LanguageCode(transcript["language"]),
        text=transcript["text"],
        start_time=offset_s + transcript["start"] / RATE_HZ,
        end_time=offset_s + transcript["end"] / RATE_HZ,
        confidence=1,
    )
    unfinished = types.PREFLIGHT_TRANSCRIPT if "isEager" in transcript else types.INTERIM_TRANSCRIPT
    kind = types.FINAL_TRANSCRIPT if transcript["kind"] == "final" else unfinished
    return stt.SpeechEvent(type=kind, alternatives=[words])


class STT(sdk.STT):
    def __init__(self, call: Call, like: stt.STT[Any] | None = None) -> None:
        interims = like.capabilities.interim_results if like else True
        super().__init__(capabilities=stt.STTCapabilities(streaming=True, interim_results=interims))
        self.call = call
        self.connections: list[int] = []

    def stream(
        self,
        *,
        language: NotGivenOr[str] = NOT_GIVEN,
        conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS,
        **_vendors_options: Any,
    ) -> stt.RecognizeStream:
        return _Stream(self, conn_options)

    def flush_streams(self) -> None:
        """Tells every open stream that no more audio follows."""
        for connection in self.connections:
            self.call.ask("stt.flush", stream=connection)

    async def recognize_whole(self, buffer: utils.AudioBuffer) -> stt.SpeechEvent:
        events: list[Message] = []
        frame = rtc.combine_audio_frames(buffer)
        connection = self.call.open("stt.open", events.append)
        try:
            self.call.post("stt.push", stream=connection, pcm=mono_text(frame), rateHz=frame.sample_rate)
            await self.call.ask("stt.flush", stream=connection)
        finally:
            self.call.close(connection)
        finals = [event for event in events if event["kind"] == "final"]
        whole = {
            "kind": "final",
            "text": " ".join(final["text"] for final in finals),
            "language": self.call.settings["caller"]["language"],
            "start": finals[0]["start"] if finals else 0,
            "end": finals[-1]["end"] if finals else 0,
        }
        return _speech_event(whole, 0)


class _Stream(sdk.RecognizeStream):
    def __init__(self, model: STT, conn_options: APIConnectOptions) -> None:
        super().__init__(stt=model, conn_options=conn_options)
        self._model = model
        self._in_speech = False

    async def run(self) -> None:
        """The SDK runs this again, after its own back-off, when it raises. Audio queues up meanwhile."""
        call = self._model.call

        def on_event(event: Message) -> None:
            if event["kind"] == "disconnected":
                feeding.cancel()
            else:
                self._deliver(event)

        connection = call.open("stt.open", on_event)
        self._model.connections.append(connection)
        feeding = asyncio.create_task(self._feed(connection))
        try:
            await asyncio.wait([feeding])
            if feeding.cancelled():
                raise APIConnectionError("the recogniser disconnected")
            feeding.result()
        finally:
            feeding.cancel()
            self._model.connections.remove(connection)
            call.close(connection)

    async def _feed(self, connection: int) -> None:
        call = self._model.call
        async for frame in sdk.STT_INPUT.of(self):
            if isinstance(frame, rtc.AudioFrame):
                call.post("stt.push", stream=connection, pcm=mono_text(frame), rateHz=frame.sample_rate)
            else:
                call.ask("stt.flush", stream=connection)
        await call.ask("stt.flush", stream=connection)

    def _deliver(self, transcript: Message) -> None:
        """The start and end events matter only to a session with `turn_detection="stt"`."""
        send = sdk.STT_EVENTS.of(self).send_nowait
        if not self._in_speech:
            send(stt.SpeechEvent(type=stt.SpeechEventType.START_OF_SPEECH))
        self._in_speech = transcript["kind"] == "interim"
        if self._model.capabilities.interim_results or not self._in_speech:
            send(_speech_event(transcript, self.start_time_offset))
        if not self._in_speech:
            send(stt.SpeechEvent(type=stt.SpeechEventType.END_OF_SPEECH))
