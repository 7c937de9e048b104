"""The call's voice as a TTS service with word timings."""

from __future__ import annotations

from collections.abc import AsyncGenerator

from pipecat.audio.utils import create_file_resampler
from pipecat.frames.frames import ErrorFrame, Frame, TTSAudioRawFrame
from pipecat.services.settings import TTSSettings
from pipecat.services.tts_service import TTSService

from .._host.call import Call, RemoteError
from .._host.clock import RATE_HZ
from .._host.link import to_bytes
from . import internals as sdk


class SimulatedTTS(TTSService):
    """Its members are mangled, since it may share an object with a vendor's class and the bot's."""

    def __init__(self, call: Call) -> None:
        super().__init__(
            sample_rate=RATE_HZ,
            # Words go out as they are played, so that an interrupted reply is cut short in the context too.
            push_text_frames=False,
            settings=TTSSettings(model="audiosim", voice=None, language=None),
        )
        # Set afterwards, since some vendors leave these two to their own `run_tts`.
        sdk.PUSHES_START.set(self, True)
        sdk.PUSHES_STOP.set(self, True)
        self.__call = call
        self.__spoken: dict[str, int] = {}
        """Samples so far, by context: the sentences of a reply share one."""

    async def run_tts(self, text: str, context_id: str) -> AsyncGenerator[Frame | None, None]:
        try:
            utterance = await self.__call.ask("tts.say", text=text.strip())
        except RemoteError as error:
            yield ErrorFrame(error=str(error))
            return
        pcm, offset = to_bytes(utterance["pcm"]), self.__spoken.get(context_id, 0)
        self.__spoken[context_id] = offset + len(pcm) // 2
        pcm = await create_file_resampler().resample(pcm, RATE_HZ, self.sample_rate)
        yield TTSAudioRawFrame(audio=pcm, sample_rate=self.sample_rate, num_channels=1, context_id=context_id)
        if sdk.PUSHES_WHOLE_TEXT.of(self):
            return
        # A word counts as said once half of it has been played.
        words = [
            (word["text"], (offset + (word["start"] + word["end"]) / 2) / RATE_HZ)
            for word in utterance["words"]
        ]
        await self.add_word_timestamps(words, context_id)
