"""A Pipecat bot that prints what it is given. `options` pick what a probe needs."""

from datetime import datetime

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.llm_service import FunctionCallParams
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.realtime import events
from pipecat.services.openai.realtime.llm import OpenAIRealtimeLLMService
from pipecat.services.settings import STTSettings, TTSSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

KINDS = {
    "TranscriptionFrame": "final",
    "InterimTranscriptionFrame": "interim",
    "EagerTranscriptionFrame": "eager",
}


class OwnSTT(SegmentedSTTService):
    def __init__(self):
        super().__init__(settings=STTSettings(model=None, language=None), ttfs_p99_latency=0.35)

    async def run_stt(self, audio):
        yield frames.TranscriptionFrame("my own words", "caller", "")


class OwnTTS(TTSService):
    def __init__(self):
        settings = TTSSettings(model=None, voice=None, language=None)
        super().__init__(settings=settings, sample_rate=16000, push_start_frame=True, push_stop_frames=True)

    async def run_tts(self, text, context_id):
        print("own voice")
        yield frames.TTSAudioRawFrame(
            (b"\0\x10" * 40 + b"\0\xf0" * 40) * 100, 16000, 1, context_id=context_id
        )


def own_llm(options):
    return OpenAILLMService(api_key="key", base_url=options.get("llm"))


class Printer(FrameProcessor):
    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if kind := KINDS.get(type(frame).__name__):
            print(kind, f"[{frame.text}]", frame.language and frame.language.value)
        elif isinstance(frame, frames.InputDTMFFrame):
            print("key", frame.button.value)
        await self.push_frame(frame, direction)


async def reserve(params: FunctionCallParams, count: int = 0):
    """Reserves tickets."""
    print("reserved", count)
    await params.result_callback("real")


def create_realtime_worker(transport):
    audio = events.AudioConfiguration(input=events.AudioInput(transcription=events.InputAudioTranscription()))
    settings = OpenAIRealtimeLLMService.Settings(session_properties=events.SessionProperties(audio=audio))
    llm = OpenAIRealtimeLLMService(api_key="key", settings=settings)
    user, assistant = LLMContextAggregatorPair(LLMContext())
    pipeline = Pipeline([transport.input(), user, Printer(), llm, transport.output(), assistant])
    # Not every release resamples for the service.
    return PipelineWorker(pipeline, params=PipelineParams(audio_in_sample_rate=24000))


def create_worker(options, transport, stt, llm, tts):
    print("time", datetime.now().strftime("%Y-%m-%d %H:%M"))
    stop = None if options.get("detects") else [SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.3)]
    params = LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(),
        user_turn_strategies=UserTurnStrategies(start=[VADUserTurnStartStrategy()], stop=stop),
        filter_incomplete_user_turns=options.get("filters", False),
    )
    context = LLMContext(tools=[reserve])
    user, assistant = LLMContextAggregatorPair(context, user_params=params)
    worker = PipelineWorker(
        Pipeline([transport.input(), stt, Printer(), user, llm, tts, transport.output(), assistant])
    )

    @transport.event_handler("on_client_connected")
    async def greet(transport, client):
        if options.get("greets"):
            context.add_message({"role": "developer", "content": "Greet the caller."})
            await worker.queue_frame(frames.LLMRunFrame())

    @user.event_handler("on_user_turn_stopped")
    async def on_turn(aggregator, strategy, message):
        if type(strategy).__name__.startswith("TurnAnalyzer"):
            print("a model ended the turn")
        if options.get("classifies"):
            print(
                "mood",
                await llm.run_inference(LLMContext([{"role": "system", "content": "Judge the mood."}])),
            )

    return worker
