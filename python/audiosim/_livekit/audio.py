"""The session's audio input and output, on the line."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from livekit import rtc
from livekit.agents.types import USERDATA_TIMED_TRANSCRIPT, TimedString
from livekit.agents.voice import io

from .._host.call import Call
from .._host.clock import RATE_HZ
from .._host.link import to_text


def frame_of(pcm: bytes, rate_hz: int = RATE_HZ) -> rtc.AudioFrame:
    return rtc.AudioFrame(pcm, rate_hz, 1, len(pcm) // 2)


def mono_text(frame: rtc.AudioFrame) -> str:
    if frame.num_channels == 1:
        return to_text(frame.data)
    import numpy

    channels = numpy.frombuffer(frame.data, numpy.int16).reshape(-1, frame.num_channels)
    return to_text(channels.mean(axis=1).astype(numpy.int16).tobytes())


class LineInput(io.AudioInput):
    def __init__(self) -> None:
        super().__init__(label="audiosim")
        self._frames: asyncio.Queue[rtc.AudioFrame] = asyncio.Queue()
        self._attached = True

    def push(self, pcm: bytes) -> None:
        if self._attached:
            self._frames.put_nowait(frame_of(pcm))

    def on_attached(self) -> None:
        self._attached = True

    def on_detached(self) -> None:
        self._attached = False

    async def __anext__(self) -> rtc.AudioFrame:
        return await self._frames.get()


@dataclass
class _Segment:
    """The audio between two flushes: one reply, or one part of it."""

    mark: int
    words: list[TimedString] = field(default_factory=list)
    length_s: float = 0
    position_s: float = 0
    started: bool = False
    interrupted: bool = False

    def played_text(self) -> str | None:
        """A word counts once half of it has been played. Without timings the SDK keeps the whole reply."""
        if not self.words:
            return None
        return "".join(word for word in self.words if _middle_s(word) < self.position_s).strip()


def _middle_s(word: TimedString) -> float:
    start = word.start_time or 0
    return (start + (word.end_time or start)) / 2


class LineOutput(io.AudioOutput):
    """Sends the agent's audio down the line, and tells the session how much of it was played."""

    def __init__(self, call: Call, on_detached: Callable[[], None]) -> None:
        # With no rate of its own, it takes frames as they are and the SDK does not resample them.
        super().__init__(label="audiosim", capabilities=io.AudioOutputCapabilities(pause=True))
        self._call = call
        self._on_detached = on_detached
        self._unplayed: list[_Segment] = []
        self._open: _Segment | None = None
        self._marks = 0
        self._paused = False
        self._played_until = time.monotonic()

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        await super().capture_frame(frame)
        self._catch_up()
        if self._open is None:
            self._marks += 1
            self._open = _Segment(self._marks)
            self._unplayed.append(self._open)
        self._open.words += frame.userdata.get(USERDATA_TIMED_TRANSCRIPT, [])
        self._open.length_s += frame.duration
        self._call.send("audio", pcm=mono_text(frame), rateHz=frame.sample_rate)
        self._start_playing()

    def flush(self) -> None:
        super().flush()
        if self._open:
            self._call.send("mark", id=self._open.mark)
        self._open = None

    def played(self, mark: int) -> None:
        """The caller's side has played everything before this mark."""
        if not self._unplayed or self._unplayed[0].mark != mark:
            return
        self._catch_up()
        self.on_playback_finished(playback_position=self._unplayed.pop(0).length_s, interrupted=False)
        self._start_playing()

    def clear_buffer(self) -> None:
        if not self._unplayed:
            return
        self._catch_up()
        self._note_interruption()
        super().flush()
        dropped, self._unplayed, self._open = self._unplayed, [], None
        self._call.send("clear")
        for segment in dropped:
            text = segment.played_text()
            self.on_playback_finished(
                playback_position=segment.position_s, interrupted=True, synchronized_transcript=text
            )

    def pause(self) -> None:
        if self._paused:
            return
        self._catch_up()
        self._paused = True
        self._note_interruption()
        self._call.send("pause")

    def resume(self) -> None:
        if not self._paused:
            return
        self._catch_up()
        self._paused = False
        # The SDK also resumes just before it clears a paused reply. None of that reply may slip out.
        self._call.ask("settle").add_done_callback(self._resume_line)

    def on_detached(self) -> None:
        self._on_detached()

    def resumed_reply(self) -> None:
        """The session went on with a reply, having judged the interruption false."""
        if self._unplayed and self._unplayed[0].interrupted:
            self._unplayed[0].interrupted = False
            self._call.emit("agent_resumed")

    def _resume_line(self, _settled: object) -> None:
        if not self._paused:
            self._call.send("resume")
            self._start_playing()

    def _start_playing(self) -> None:
        if self._unplayed and not self._unplayed[0].started and not self._paused:
            self._unplayed[0].started = True
            self.on_playback_started(created_at=time.time())

    def _catch_up(self) -> None:
        """Moves the position on by the time that has passed, as far as there was audio to play."""
        now = time.monotonic()
        elapsed_s = 0 if self._paused else now - self._played_until
        self._played_until = now
        for segment in self._unplayed:
            step_s = min(elapsed_s, segment.length_s - segment.position_s)
            segment.position_s += step_s
            elapsed_s -= step_s

    def _note_interruption(self) -> None:
        segment = self._unplayed[0] if self._unplayed else None
        if segment and segment.started and not segment.interrupted and not self._call.ending:
            segment.interrupted = True
            self._call.emit("agent_interrupted")
