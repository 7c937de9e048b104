/** The agent module that `audiosim init` writes in a project that uses `pipecat-ai`. */
export const PIPECAT_MODULE = `import audiosim  # Nothing to install: audiosim puts it on the path.
from pipecat.frames.frames import LLMRunFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies


# Runs once for each call. Build the pipeline as your bot does, with this transport and these services.
@audiosim.pipecat_agent
def build(parts: audiosim.PipecatParts) -> audiosim.PipecatSetup:
    # Put your own context, tools and turn strategies here.
    context = LLMContext([{"role": "developer", "content": "You are a helpful assistant."}])
    listening = LLMUserAggregatorParams(
        vad_analyzer=parts.vad,
        user_turn_strategies=UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy()]),
    )
    user, assistant = LLMContextAggregatorPair(context, user_params=listening)
    line = parts.transport
    worker = PipelineWorker(
        Pipeline([line.input(), parts.stt, user, parts.llm, parts.tts, line.output(), assistant])
    )

    # This says the scenario's llm.greeting, if it has one.
    async def greet(_transport: object, _client: object) -> None:
        await worker.queue_frame(LLMRunFrame())

    line.add_event_handler("on_client_connected", greet)
    return audiosim.PipecatSetup(worker=worker)
`;
