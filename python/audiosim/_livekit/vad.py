"""The call's voice activity detector as a VAD plugin, with the events of the SDK's own."""

from __future__ import annotations

from collections import deque

from livekit import rtc
from livekit.agents import vad

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.link import Message
from . import internals as sdk
from .audio import mono_text

# The defaults of the SDK's own VAD.
_ONSET_S = 0.05
_SILENCE_S = 0.25
_PREFIX_S = 0.5
_MAX_BUFFERED_S = 60


class VAD(vad.VAD):
    min_silence_duration = _SILENCE_S

    def __init__(self, call: Call) -> None:
        super().__init__(capabilities=vad.VADCapabilities(update_interval=0.02))
        self._call = call

    def stream(self) -> vad.VADStream:
        return _Stream(self, self._call)


class _Stream(sdk.VADStream):
    def __init__(self, model: VAD, call: Call) -> None:
        super().__init__(model)
        self._call = call
        self._speech_start: int | None = None
        # The speech so far and a little before it, for a recogniser that does not stream.
        self._kept: deque[rtc.AudioFrame] = deque()
        self._kept_s = 0.0

    async def run(self) -> None:
        call = self._call
        detector = self._open()
        try:
            async for frame in sdk.VAD_INPUT.of(self):
                if isinstance(frame, rtc.AudioFrame):
                    self._keep(frame)
                    call.post("vad.push", stream=detector, pcm=mono_text(frame), rateHz=frame.sample_rate)
                else:
                    # A flush forgets the speech in progress, once what came before it has been judged.
                    await call.ask("settle")
                    call.close(detector)
                    detector = self._open()
        finally:
            call.close(detector)

    def _open(self) -> int:
        self._speech_start = None
        onset, silence = round(_ONSET_S * RATE_HZ), round(_SILENCE_S * RATE_HZ)
        return self._call.open("vad.open", self._on_event, onset=onset, silence=silence, measures=True)

    def _on_event(self, event: Message) -> None:
        position, start = event["position"], self._speech_start
        if event["kind"] == "speech_started":
            self._speech_start = event["at"]
            self._send(vad.VADEventType.START_OF_SPEECH, position, position - event["at"])
        elif start is not None and event["kind"] == "speech_stopped":
            self._speech_start = None
            self._send(vad.VADEventType.END_OF_SPEECH, position, event["at"] - start, position - event["at"])
        elif start is not None:
            # As in the SDK, this counts the trailing silence too, so 250 ms of speech can interrupt.
            self._send(vad.VADEventType.INFERENCE_DONE, position, position - start, event["quiet"])

    def _send(self, kind: vad.VADEventType, position: int, speech: int, quiet: int = 0) -> None:
        measuring = kind == vad.VADEventType.INFERENCE_DONE
        event = vad.VADEvent(
            type=kind,
            samples_index=position,
            timestamp=position / RATE_HZ,
            speech_duration=speech / RATE_HZ,
            silence_duration=0 if measuring else quiet / RATE_HZ,
            frames=[self._kept[-1] if measuring else rtc.combine_audio_frames(list(self._kept))],
            probability=0 if quiet else 1,
            speaking=self._speech_start is not None,
            raw_accumulated_silence=quiet / RATE_HZ if measuring else 0,
            raw_accumulated_speech=speech / RATE_HZ if measuring and not quiet else 0,
        )
        sdk.VAD_EVENTS.of(self).send_nowait(event)

    def _keep(self, frame: rtc.AudioFrame) -> None:
        self._kept.append(frame)
        self._kept_s += frame.duration
        limit_s = _PREFIX_S if self._speech_start is None else _MAX_BUFFERED_S
        while self._kept_s - self._kept[0].duration >= limit_s:
            self._kept_s -= self._kept.popleft().duration
