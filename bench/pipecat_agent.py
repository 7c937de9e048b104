"""Real Pipecat as `agent.module` for the benchmarks: a plain pipeline with the speech timeout."""

from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

import audiosim


@audiosim.pipecat_agent
def plain(parts: audiosim.PipecatParts) -> audiosim.PipecatSetup:
    strategies = UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy()])
    listening = LLMUserAggregatorParams(vad_analyzer=parts.vad, user_turn_strategies=strategies)
    user, assistant = LLMContextAggregatorPair(LLMContext(), user_params=listening)
    line = parts.transport
    pipeline = Pipeline([line.input(), parts.stt, user, parts.llm, parts.tts, line.output(), assistant])
    return audiosim.PipecatSetup(worker=PipelineWorker(pipeline))
