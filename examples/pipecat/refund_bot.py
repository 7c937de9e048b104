"""A bot that refunds orders. It knows nothing of audiosim."""

from collections.abc import Awaitable, Callable

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import TTSSpeakFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.llm_service import FunctionCallParams
from pipecat.transports.base_transport import BaseTransport
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

INSTRUCTIONS = """You handle refunds over the phone. Keep each answer to a sentence or two.
Call issue_refund once the caller has named an amount."""

MOST_DOLLARS = 100

Pay = Callable[[int], Awaitable[str]]
"""Pays out so many dollars, and returns the payment's reference."""


def create_worker(
    transport: BaseTransport, stt: FrameProcessor, llm: FrameProcessor, tts: FrameProcessor, pay: Pay
) -> PipelineWorker:
    """Takes its transport and services, so that production and the simulation have the same settings."""

    async def issue_refund(params: FunctionCallParams, dollars: int) -> None:
        """Refunds the caller.

        Args:
            dollars: The amount, in whole dollars.
        """
        if dollars > MOST_DOLLARS:
            await params.result_callback({"summary": "A manager has to approve that much"})
        else:
            reference = await pay(dollars)
            await params.result_callback({"summary": f"I refunded {dollars} dollars, reference {reference}"})

    context = LLMContext([{"role": "developer", "content": INSTRUCTIONS}], tools=[issue_refund])
    listening = LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(),
        user_turn_strategies=UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy()]),
    )
    user, assistant = LLMContextAggregatorPair(context, user_params=listening)
    worker = PipelineWorker(Pipeline([transport.input(), stt, user, llm, tts, transport.output(), assistant]))

    async def greet(_transport: BaseTransport, _client: object) -> None:
        await worker.queue_frame(TTSSpeakFrame("Refunds desk, how can I help?"))

    async def leave(_transport: BaseTransport, _client: object) -> None:
        await worker.cancel()

    transport.add_event_handler("on_client_connected", greet)
    transport.add_event_handler("on_client_disconnected", leave)
    return worker
