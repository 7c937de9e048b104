"""A Pipecat bot with vendors' plugins at their own addresses, under Pipecat's own runner. It knows nothing of audiosim."""

import os

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.evals.transport import EvalTransportParams
from pipecat.frames.frames import LLMRunFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.runner.utils import create_transport, parse_telephony_websocket
from pipecat.serializers.protobuf import ProtobufFrameSerializer
from pipecat.serializers.twilio import TwilioFrameSerializer
from pipecat.services.cartesia.tts import CartesiaTTSService
from pipecat.services.deepgram.flux.stt import DeepgramFluxSTTService
from pipecat.services.deepgram.stt import DeepgramSTTService
from pipecat.services.llm_service import FunctionCallParams
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.responses.llm import OpenAIResponsesLLMService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams, FastAPIWebsocketTransport
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import ExternalUserTurnStrategies, UserTurnStrategies
from pipecat.workers.runner import WorkerRunner


async def reserve(params: FunctionCallParams, count: int):
    """Reserves tickets.

    Args:
        count: How many.
    """
    await params.result_callback({"seats": count, "paid": False})


async def serializer_for(websocket):
    if websocket.url.path == "/ws-client":
        return ProtobufFrameSerializer()
    _, call = await parse_telephony_websocket(websocket)
    account = os.environ["TWILIO_ACCOUNT_SID"], os.environ["TWILIO_AUTH_TOKEN"]
    return TwilioFrameSerializer(call["stream_id"], call["call_id"], *account)


async def with_flux(runner_args):
    transport = await create_transport(
        runner_args, {"eval": lambda: EvalTransportParams(audio_in_enabled=True, audio_out_enabled=True)}
    )
    stt = DeepgramFluxSTTService(
        api_key=os.environ["DEEPGRAM_API_KEY"], settings=DeepgramFluxSTTService.Settings(keyterm=["matinee"])
    )
    llm = OpenAIResponsesLLMService(api_key=os.environ["OPENAI_API_KEY"])
    tts = CartesiaTTSService(api_key=os.environ["CARTESIA_API_KEY"], settings=CartesiaTTSService.Settings(voice="v"))
    return transport, stt, llm, tts, ExternalUserTurnStrategies()


async def with_nova(runner_args):
    serializer = await serializer_for(runner_args.websocket)
    transport = FastAPIWebsocketTransport(
        runner_args.websocket,
        FastAPIWebsocketParams(audio_in_enabled=True, audio_out_enabled=True, serializer=serializer),
    )
    stt = DeepgramSTTService(
        api_key=os.environ["DEEPGRAM_API_KEY"],
        settings=DeepgramSTTService.Settings(model="nova-3", keyterm=["matinee"]),
    )
    llm = OpenAILLMService(
        api_key=os.environ["OPENAI_API_KEY"],
        settings=OpenAILLMService.Settings(model="gpt-4.1-mini", system_instruction="You sell tickets."),
    )
    tts = OpenAITTSService(api_key=os.environ["OPENAI_API_KEY"])
    return transport, stt, llm, tts, UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy()])


async def bot(runner_args):
    transport, stt, llm, tts, strategies = await (with_flux if os.getenv("FLUX") else with_nova)(runner_args)
    context = LLMContext(tools=[reserve])
    user, assistant = LLMContextAggregatorPair(
        context,
        user_params=LLMUserAggregatorParams(
            vad_analyzer=SileroVADAnalyzer(),
            user_turn_strategies=strategies,
        ),
    )
    worker = PipelineWorker(Pipeline([transport.input(), stt, user, llm, tts, transport.output(), assistant]))

    @transport.event_handler("on_client_connected")
    async def greet(*_):
        context.add_message({"role": "user", "content": "Please greet me."})
        await worker.queue_frames([LLMRunFrame()])

    @transport.event_handler("on_client_disconnected")
    async def leave(*_):
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    from pipecat.runner.run import main

    main()
