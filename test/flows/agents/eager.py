"""A Pipecat bot on Deepgram Flux, with eager end of turn and an idle prompt."""

from pipecat.frames.frames import LLMMessagesAppendFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.runner.utils import create_transport
from pipecat.services.deepgram.flux.stt import DeepgramFluxSTTService
from pipecat.services.llm_service import FunctionCallParams
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams
from pipecat.workers.runner import WorkerRunner


async def reserve(params: FunctionCallParams, count: int):
    """Reserves tickets."""
    await params.result_callback({"count": count})


async def bot(runner_args):
    params = {"twilio": lambda: FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True)}
    transport = await create_transport(runner_args, params)
    stt = DeepgramFluxSTTService(api_key="none", enable_eager_end_of_turn=True)
    user, assistant = LLMContextAggregatorPair(LLMContext(tools=[reserve]), user_params=LLMUserAggregatorParams(user_idle_timeout=5))
    worker = PipelineWorker(Pipeline([transport.input(), stt, user, OpenAILLMService(), OpenAITTSService(), transport.output(), assistant]))

    @user.event_handler("on_user_turn_idle")
    async def idle(aggregator):
        await aggregator.push_frame(LLMMessagesAppendFrame([{"role": "developer", "content": "Ask if they are still there."}], run_llm=True))

    runner = WorkerRunner()
    await runner.add_workers(worker)
    await runner.run()
