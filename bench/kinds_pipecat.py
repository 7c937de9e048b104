"""A Pipecat pipeline with Silero and the default turn strategies, and the tools of the catalogue."""

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.llm_service import FunctionCallParams

import audiosim


async def reserve(params: FunctionCallParams, count: int) -> None:
    """Reserves tickets."""


async def find_order(params: FunctionCallParams, order: str) -> None:
    """Finds an order."""


async def end_call(params: FunctionCallParams) -> None:
    """Hangs up."""


@audiosim.pipecat_agent
def defaults(parts: audiosim.PipecatParts) -> audiosim.PipecatSetup:
    context = LLMContext(tools=[reserve, find_order, end_call])
    listening = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    user, assistant = LLMContextAggregatorPair(context, user_params=listening)
    line = parts.transport
    pipeline = Pipeline([line.input(), parts.stt, user, parts.llm, parts.tts, line.output(), assistant])
    return audiosim.PipecatSetup(worker=PipelineWorker(pipeline))
