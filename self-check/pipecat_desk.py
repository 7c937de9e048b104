from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.llm_service import FunctionCallParams


async def reserve(params: FunctionCallParams, count: int):
    """Reserves tickets."""
    await params.result_callback("not the mock")


def create_worker(transport, stt, llm, tts):
    listening = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    user, assistant = LLMContextAggregatorPair(LLMContext(tools=[reserve]), user_params=listening)
    return PipelineWorker(Pipeline([transport.input(), stt, user, llm, tts, transport.output(), assistant]))
