"""A Pipecat bot on Flows, with turn markers and a classifier."""

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.flows import FlowManager
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.runner.utils import create_transport
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.stt import OpenAISTTService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams
from pipecat.workers.runner import WorkerRunner

MOODS = {"type": "object", "properties": {"mood": {"enum": ["calm", "angry"]}}}


def node(name, task, *functions):
    return {"name": name, "task_messages": [{"role": "developer", "content": task}], "functions": [*functions]}


async def bot(runner_args):
    params = {"twilio": lambda: FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True)}
    transport = await create_transport(runner_args, params)
    llm = OpenAILLMService()
    listening = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer(), filter_incomplete_user_turns=True)
    pair = LLMContextAggregatorPair(LLMContext(), user_params=listening)
    steps = [OpenAISTTService(), pair.user(), llm, OpenAITTSService()]
    worker = PipelineWorker(Pipeline([transport.input(), *steps, transport.output(), pair.assistant()]))
    flow = FlowManager(worker=worker, llm=llm, context_aggregator=pair, transport=transport)

    async def start_booking(flow_manager: FlowManager):
        """Starts a booking."""
        return None, node("party", "Ask how many are coming.", set_party)

    async def set_party(flow_manager: FlowManager, size: int):
        """Records the size of the party."""
        question = LLMContext([{"role": "user", "content": f"They said {size}."}])
        mood = await llm.run_inference(question, system_instruction="Judge the mood.", response_schema=MOODS)
        flow_manager.state.update(size=size, mood=mood)
        return {"table": size + 10}, node("done", "Read the booking back.")

    @transport.event_handler("on_client_connected")
    async def connected(_transport, _client):
        await flow.initialize(node("welcome", "Greet the caller.", start_booking))

    runner = WorkerRunner()
    await runner.add_workers(worker)
    await runner.run()
