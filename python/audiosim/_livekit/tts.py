"""The call's voice as a streaming TTS plugin with word timings."""

from __future__ import annotations

import asyncio
import re
from typing import Any

from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, APIConnectionError, APIConnectOptions, tts, utils
from livekit.agents.types import TimedString

from .._host.call import Call, RemoteError
from .._host.clock import RATE_HZ
from .._host.link import Message, to_bytes
from . import internals as sdk
from .audio import frame_of
from .versions import emit_whole

_WHOLE_SENTENCES = re.compile(r".*(?:[.!?\u061f\u0964]\s|[\u3002\uff01\uff1f])", re.DOTALL)


class TTS(tts.TTS[Any]):
    def __init__(self, call: Call, like: tts.TTS[Any] | None = None) -> None:
        # The timings are for the audio output alone: the chat history keeps the text as the agent wrote it.
        capabilities = tts.TTSCapabilities(streaming=True, aligned_transcript=False)
        super().__init__(capabilities=capabilities, sample_rate=RATE_HZ, num_channels=1)
        self._call = call
        self._like = like

    @property
    def sample_rate(self) -> int:
        return self._like.sample_rate if self._like else RATE_HZ

    def say(self, text: str) -> asyncio.Future[Message]:
        return self._call.ask("tts.say", text=text, rateHz=self.sample_rate)

    def synthesize(
        self, text: str, *, conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS, **_options: Any
    ) -> tts.ChunkedStream:
        return _Chunked(self, text, conn_options)

    def stream(
        self, *, conn_options: APIConnectOptions = DEFAULT_API_CONNECT_OPTIONS, **_options: Any
    ) -> tts.SynthesizeStream:
        return _Stream(self, self._call, conn_options)


def _initialize(emitter: tts.AudioEmitter, rate_hz: int, *, stream: bool) -> None:
    emitter.initialize(
        request_id=utils.shortuuid(),
        sample_rate=rate_hz,
        num_channels=1,
        mime_type="audio/pcm",
        stream=stream,
    )


async def _emit(saying: asyncio.Future[Message], emitter: tts.AudioEmitter, offset: int, rate_hz: int) -> int:
    """Returns the offset of what follows. Offsets and word times are in the call's samples."""
    try:
        utterance = await saying
    except RemoteError as error:
        # As with the Node SDK, where a retry would hide the failure.
        raise APIConnectionError(str(error), retryable=False) from None
    for word in utterance["words"]:
        start_s, end_s = (offset + word["start"]) / RATE_HZ, (offset + word["end"]) / RATE_HZ
        emitter.push_timed_transcript(TimedString(f"{word['text']} ", start_time=start_s, end_time=end_s))
    pcm = to_bytes(utterance["pcm"])
    # Text with no words in it has no sound, which the SDK would take for a failure.
    frame = frame_of(pcm or bytes(2), rate_hz)
    emit_whole(emitter, frame)
    return offset + frame.samples_per_channel * RATE_HZ // rate_hz


class _Chunked(sdk.ChunkedStream):
    def __init__(self, model: TTS, text: str, conn_options: APIConnectOptions) -> None:
        super().__init__(tts=model, input_text=text, conn_options=conn_options)
        self._model = model

    async def run(self, output_emitter: tts.AudioEmitter) -> None:
        rate_hz = self._model.sample_rate
        _initialize(output_emitter, rate_hz, stream=False)
        await _emit(self._model.say(self.input_text.strip()), output_emitter, 0, rate_hz)


class _Stream(sdk.SynthesizeStream):
    def __init__(self, model: TTS, call: Call, conn_options: APIConnectOptions) -> None:
        super().__init__(tts=model, conn_options=conn_options)
        self._call = call
        self._model = model
        self._unspoken = ""
        self._sayings: utils.aio.Chan[asyncio.Future[Message]] = utils.aio.Chan()

    async def run(self, output_emitter: tts.AudioEmitter) -> None:
        _initialize(output_emitter, self._model.sample_rate, stream=True)
        reading = asyncio.create_task(self._read_text())
        offset = 0
        try:
            async for saying in self._sayings:
                if offset == 0:
                    output_emitter.start_segment(segment_id=utils.shortuuid())
                offset = await _emit(saying, output_emitter, offset, self._model.sample_rate)
        finally:
            self._sayings.close()
            await utils.aio.cancel_and_wait(reading)
            while not self._sayings.empty():
                self._sayings.recv_nowait().cancel()

    async def _read_text(self) -> None:
        async for text in sdk.TTS_INPUT.of(self):
            if isinstance(text, str):
                self._unspoken += text
                # Text that comes at once is one utterance. When the rest is slow, whole sentences go ahead.
                if _WHOLE_SENTENCES.match(self._unspoken):
                    self._call.ask("settle").add_done_callback(self._speak_whole_sentences)
            else:
                self._speak(len(self._unspoken))
        self._speak(len(self._unspoken))
        self._sayings.close()

    def _speak_whole_sentences(self, _settled: object) -> None:
        if sentences := _WHOLE_SENTENCES.match(self._unspoken):
            self._speak(sentences.end())

    def _speak(self, length: int) -> None:
        text, self._unspoken = self._unspoken[:length].strip(), self._unspoken[length:]
        if text and not self._sayings.closed:
            sdk.MARK_TTS_STARTED.of(self)()
            self._sayings.send_nowait(self._model.say(text))
